import ShopbellSimulator
import TextKit
import WallpaperPurchases

/// What a customer can do with purchases. Each returns a sentence that says how it ended.
extension Shop {
  func unlock(_ wallpaper: Wallpaper) async throws -> String {
    try await purchases.checkGrantsAreSaved()
    guard await isLockedNow(wallpaper) else {
      return "\(wallpaper.title) is not locked, so no credit was spent."
    }
    let isUnlocked = try await purchases.spendCredit(on: Unlock(wallpaper))
    try await refresh()
    guard isUnlocked else { throw Refusal("You have no credits. Buy some first.") }
    return "\(wallpaper.title) is yours. You have \(counted(account.credits, "credit")) left."
  }

  func restore() async throws -> String {
    let restored = try await purchases.restore()
    try await refreshAfterPurchase()
    let names = restored.map(account.name(of:)).joined(separator: " and ")
    return restored.isEmpty ? "There is nothing to restore." : "Restored \(names)."
  }

  func setRenewing(_ renews: Bool) async throws -> String {
    guard let status = account.subscription, !status.hasEnded else {
      throw Refusal(account.subscriptionText)
    }
    if status.willRenew != renews {
      if renews { try refuseIfLifetimeIsOwned() }
      let (me, plan) = (StoreState.customer, status.plan.productId)
      try await perform(renews ? .resume(me, plan) : .cancel(me, plan))
    }
    return account.subscriptionText
  }

  func redeem(_ code: String) async throws -> String {
    // The code starts a plan, which charges once its free months are over.
    try refuseIfLifetimeIsOwned()
    let heldBefore = account.storeState.awaitingApproval.count
    do {
      try await perform(.redeem(StoreState.customer, code: code.filter { !$0.isWhitespace }))
    } catch is BadLine {
      throw Refusal("The store has no offer code \(code.quoted).")
    }
    try await purchases.checkGrantsAreSaved()
    let isHeld = account.storeState.awaitingApproval.count > heldBefore
    guard !isHeld else { throw Refusal("The code is waiting for approval.") }
    let price = account.listings.first { $0.item == account.subscription?.nextPlan }?.price
    return "Code accepted. \(account.subscriptionText)"
      + (price.map { " After the free months, it costs \($0) until you cancel." } ?? "")
  }

  func requestRefund(of item: Merchandise) async throws -> String {
    guard let purchase = account.storeState.refundable(item.productId) else {
      let isAsked = account.storeState.refundRequests.contains { $0.productId == item.productId }
      throw Refusal(
        isAsked
          ? "You have asked already, and the store has yet to decide."
          : "There is no purchase of \(account.name(of: item)) left to refund.")
    }
    let wasRenewing = account.subscription?.willRenew == true
    try await perform(
      .requestRefund(StoreState.customer, item.productId, which: .id(purchase.transactionId)))
    let hasStopped = wasRenewing && account.subscription?.willRenew == false
    return "You asked for a refund of \(account.name(of: item))"
      + (hasStopped ? ", which also stops it renewing" : "") + ". The store has yet to decide."
  }

  @discardableResult
  func perform(_ action: StoreAction) async throws -> [String] {
    try await simulate(action.description)
  }

  func simulate(_ lines: String) async throws -> [String] {
    let timeline = try await store.run(lines)
    try await refresh()
    return timeline
  }
}
