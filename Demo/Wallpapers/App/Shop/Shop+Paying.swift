import ShopbellSimulator
import ShopbellStore
import WallpaperPurchases

extension Shop {
  /// Takes the customer through the payment sheet, and says how it ended.
  func buy(_ item: Merchandise) async throws -> (
    transaction: Verified<TransactionInfo>, sentence: String
  ) {
    try refuseIfPointless(item)
    let before = account
    let outcome = try await pay(for: item)
    try await refreshAfterPurchase()
    guard case .purchased(let transaction) = outcome else {
      throw Refusal(
        "\(account.name(of: item)) is waiting for approval, and nothing is charged yet. "
          + Self.howToRun(.approve(StoreState.customer, item.productId)))
    }
    // The store hands back what is owned already. Buying a cancelled plan resumes it.
    if before.owns(item), before.subscription?.willRenew == account.subscription?.willRenew {
      return (transaction, "You already have \(account.name(of: item)), so nothing was charged.")
    }
    switch item {
    case .credits:
      return (transaction, "You have \(counted(account.credits, "credit")).")
    case .lifetime:
      let reminder = account.subscription.flatMap {
        $0.willRenew ? " \(account.name(of: $0.plan)) renews until you cancel it." : nil
      }
      return (transaction, "Every wallpaper is yours for good.\(reminder ?? "")")
    case .monthly, .yearly:
      return (transaction, account.subscriptionText)
    }
  }

  /// Throws if what the store delivered could not be saved, so that nothing reports it as done.
  func refreshAfterPurchase() async throws {
    try await refresh()
    try await purchases.checkGrantsAreSaved()
  }

  /// For whatever would lead to charges that buy nothing more.
  func refuseIfLifetimeIsOwned() throws(Refusal) {
    guard account.membership == .lifetime else { return }
    throw Refusal("The lifetime unlock already gives you every wallpaper.")
  }

  private func refuseIfPointless(_ item: Merchandise) throws {
    if item != .lifetime { try refuseIfLifetimeIsOwned() }
    let phase = account.subscription?.phase
    if item == .monthly || item == .yearly, phase == .billingRetry || phase == .grace {
      throw Refusal(
        "\(account.subscriptionText) Fix the card first. "
          + Self.howToRun(.fixBilling(StoreState.customer)))
    }
  }

  private func pay(for item: Merchandise) async throws -> Purchases.Outcome {
    let refunded = item == .credits ? purchases.unpaidUnlocks : []
    let termsHold: @MainActor () async -> Bool = { [store, seen = account.storeState] in
      // A store that does not answer takes no payment either, and then says why.
      (try? await store.state())?.hasSameMemberships(as: seen) != false
    }
    do {
      let warning = account.warning(beforeBuying: item)
      let outcome = try await checkout.pay(warning: warning, termsHold: termsHold) {
        try await purchases.buy(item)
      }
      try await purchases.forget(refunded)
      return outcome
    } catch let error as PaymentError where error.code == .cancelled {
      throw await termsHold() ? Refusal.cancelled : Refusal.outdated
    }
  }
}
