import Foundation
import ShopbellStore

/// Finds what an action is about, and hands it to the rule that it is for.
struct ActionInterpreter: StateUser {
  let store: StoreRules

  var state: StoreState { store.state }
  private var outbox: Outbox { store.outbox }

  /// An advance is only checked here. `ActionRun` makes it, in several commits.
  func perform(_ action: StoreAction) throws {
    switch action.kind {
    case .clock(.start(let date)): try store.timekeeping.start(at: date)
    case .clock(.timeZone(let name)): try store.timekeeping.setTimeZone(name)
    case .clock(let action): _ = try time.destination(of: action)
    case .store(let action): try perform(action)
    case .condition(let name, let action): try perform(action, for: name.map(customers.findOrAdd))
    case .customer(let name, let action): try perform(action, for: customers.findOrAdd(name))
    case .subscription(let name, let id, let action):
      try perform(action, on: runningSubscription(of: name, to: id))
    case .transaction(let name, let id, let which, let action):
      let key = try store.accounts.transaction(
        which, of: prices.product(id).id, by: customers.findOrAdd(name), preferring: action.fits)
      try store.transactions.perform(action, on: key)
    case .product(let id, let action): try perform(action, on: prices.product(id))
    case .server(let action): try perform(action)
    case .app(.buy(_, let sale?)):
      try buy(.init(payment: sale), for: customers.findOrAdd(AppAction.customer))
    case .app: outbox.note("skipped, since only a check of an app plays it: \(action)")
    case .backend: outbox.note("skipped, since only a check of a backend plays it: \(action)")
    case .expect(let name, let expectation):
      try Expectations(state: state, payloads: store.payloads, deliveries: store.deliveries)
        .check(expectation, of: customers.findOrAdd(name))
    case .expectRefusal(let action):
      do { try perform(action) } catch {
        store.rollBack()
        return outbox.note("refuses \(action): \(error)")
      }
      throw ActionError(.expectationFailed, "expected a refusal, but the store allows \(action)")
    }
  }

  private func perform(_ action: WholeStoreAction) throws {
    switch action {
    case .grace(let days, let paidOnly):
      try conditions.setGrace(days: days, paidOnly: paidOnly)
      let limit = paidOnly ? " after a paid period" : ""
      outbox.note(days.map { "grace lasts \($0) days\(limit)" } ?? "no grace")
    case .dialogs(let isOn):
      conditions.showsDialogs = isOn
      outbox.note("dialogs are \(isOn.word)")
    case .injectError(let call, let code):
      conditions.inject(code, into: call)
      outbox.note("\(call.rawValue) \(code.map { "fails with \($0.rawValue)" } ?? "works again")")
    case .verifyReceipt(let fault):
      try fault?.check()
      conditions.receiptFault = fault
      outbox.note("verifyReceipt \(fault.map { "answers \($0.status)" } ?? "works again")")
    case .wipe(let seed): try store.wipe(seed: seed)
    case .clear:
      store.transactions.eraseAll()
      heldOrders.removeAll()
      store.offers.forgetRedeemedCodes()
      store.extensions.forgetAll()
      outbox.note("every history is erased")
    case .reset:
      conditions.reset()
      for action in [
        ServerAction.normalWebhooks, .api(nil, calls: nil), .certificate(isRevoked: false),
      ] {
        try store.attachment?.perform(action, about: nil, at: store.now)
      }
      outbox.note("the test conditions are the catalog's again")
      store.deliveries.tell(nil, .storefront)
      // What the conditions held up goes on.
      store.billing.retryCard(of: nil)
      store.checkout.resumeInterrupted(of: nil)
    case .testNotification: outbox.announceTest()
    }
  }

  private func perform(_ action: ConditionAction, for customer: CustomerKey?) throws {
    func set(_ condition: TestConditions.Switch, _ isOn: Bool, _ summary: String) {
      conditions.set(condition, isOn, for: customer)
      outbox.note(summary, about: customer)
    }
    switch action {
    case .askToBuy(let isOn): set(.askToBuy, isOn, "Ask to Buy is \(isOn.word)")
    case .payments(let isOn): set(.blocksPayments, !isOn, "payments are \(isOn.word)")
    case .interrupt: set(.interruptsPurchases, true, "purchases are interrupted")
    case .failBilling: set(.failsBilling, true, "the card starts failing")
    case .failNextExtension: set(.failsNextExtension, true, "the next mass extension will fail")
    case .resolve:
      set(.interruptsPurchases, false, "the account is mended")
      store.checkout.resumeInterrupted(of: customer)
    case .fixBilling:
      set(.failsBilling, false, "the card works again")
      store.billing.retryCard(of: customer)
    case .locale(let locale):
      try conditions.setLocale(locale, for: customer)
      outbox.note("the locale is \(locale)", about: customer)
    case .storefront(let code, let isDuringPurchase):
      let code = try StorefrontInfo.checked(code: code)
      guard isDuringPurchase else { return store.checkout.move(customer, to: code) }
      guard let customer else {
        throw ActionError(.invalidArgument, "name the customer who moves during a purchase")
      }
      conditions.setStorefrontAtNextPurchase(code, for: customer)
      outbox.note("will move to the \(code) storefront during their next purchase", about: customer)
    }
  }

  private func perform(_ action: CustomerAction, for customer: CustomerKey) throws {
    switch action {
    case .buy(let purchase): try buy(purchase, for: customer)
    case .redeem(let code, let id):
      let order = try store.offers.order(forCode: code, productId: id, device: 0)
      _ = try store.checkout.place(order, for: customer)
    case .promote(let id, let name):
      let device = try devices.findOrAdd(name, of: customer)
      store.apps.promote(try prices.product(id).id, on: device)
    case .approve(let id):
      let order = try takeRequest(for: id, of: customer)
      outbox.note("is allowed to buy \(id)", about: customer)
      try store.checkout.sell(order, to: customer)
    case .decline(let id):
      _ = try takeRequest(for: id, of: customer)
      outbox.note("is not allowed to buy \(id)", about: customer)
    case .share(let name):
      try store.family.startSharing(from: customer, with: customers.findOrAdd(name))
    case .unshare(let name):
      try store.family.stopSharing(from: customer, with: customers.findOrAdd(name))
    case .quit(let device): try store.apps.quit(on: device, of: customer)
    case .launch(let device): try store.apps.launch(on: device, of: customer, isReinstall: false)
    case .reinstall(let device): try store.apps.launch(on: device, of: customer, isReinstall: true)
    case .finish(let id):
      try store.apps.finishAll(of: customer, productId: id.map(prices.product)?.id)
    case .restore: store.apps.restore(for: customer)
    case .rescindConsent: outbox.announceRescindedConsent(for: customer)
    case .cancelNextPurchase:
      conditions.cancelNextPurchase(of: customer)
      outbox.note("will back out of their next purchase", about: customer)
    }
  }

  private func perform(_ action: SubscriptionAction, on key: SubscriptionKey) throws {
    let (billing, subscription) = (store.billing, subscriptions[key])
    let name = customers.name(of: subscription.owner)
    switch action {
    case .renew where subscription.isRetrying, .reissue where subscription.isRetrying,
      .askConsent where subscription.isRetrying:
      throw ActionError(.notApplicable, "\(name)'s subscription is in grace or billing retry")
    case .acceptPrice where subscription.billing.priceRise?.status != .pending,
      .declinePrice where subscription.billing.priceRise?.status != .pending:
      throw ActionError(.notFound, "no price rise awaits \(name)")
    case .cancel, .declinePrice: try billing.cancel(key)
    case .resume: try billing.send(to: key) { subscription, _ in try subscription.resume() }
    case .expire(let intent): billing.send(to: key) { $0.end(because: intent, $1) }
    case .renew: try billing.send(to: key) { try $0.renewNow($1) }
    case .reissue: billing.reissue(key)
    case .extend(let days): try store.extensions.extend(key, days: days)
    case .askConsent: billing.send(to: key) { subscription, _ in subscription.askConsent() }
    case .acceptPrice: billing.send(to: key) { subscription, _ in subscription.acceptPriceRise() }
    }
  }

  private func perform(_ action: ProductAction, on product: CatalogProduct) throws {
    switch action {
    case .price(let price, let code): try setPrice(price, of: product, in: code)
    case .raisePrice(let price, let code, let needsConsent):
      guard product.type == .autoRenewable else {
        throw ActionError(.notApplicable, "\(product.id) has no subscribers; set its price instead")
      }
      try setPrice(price, of: product, in: code) {
        $0.raisePrice(to: price, period: product.period, needsConsent: needsConsent, at: $1)
      }
    case .extendAll(let days, let codes, let requestId):
      _ = try prices.groupId(ofPlan: product.id)
      try store.extensions.extendAll(
        product.id, days: days, storefronts: codes, requestId: requestId)
    case .withdraw:
      try prices.setOnSale(false, product)
      outbox.note("\(product.id) is withdrawn from sale")
    case .relist:
      try prices.setOnSale(true, product)
      outbox.note("\(product.id) is on sale again")
    }
  }

  private func perform(_ action: ServerAction) throws {
    func checked(_ count: Int) throws -> String {
      guard (1...10_000).contains(count) else {
        throw ActionError(.invalidArgument, "the count takes 1 to 10,000, not \(count)")
      }
      return count == 1 ? "the next notification" : "the next \(count) notifications"
    }
    var customer: CustomerKey?
    switch action {
    case .quirk(let quirk, let count):
      outbox.note("\(try checked(count)) will meet the fault \(quirk.rawValue)")
    case .duplicate(let count): outbox.note("\(try checked(count)) will be sent twice")
    case .drop(let count): outbox.note("\(try checked(count)) will be dropped")
    case .reorder(let count): outbox.note("\(try checked(count)) will be sent in reverse")
    case .normalWebhooks: outbox.note("notifications are sent normally")
    case .delay(let span, let count):
      outbox.note("\(try checked(count)) will be \(span) late")
      guard (0...366 * TimeInterval.day).contains(span.shortestLength) else {
        throw ActionError(.invalidArgument, "a delay takes from 0 seconds to a year")
      }
    case .resend(let name, _):
      customer = try name.map(customers.findOrAdd)
      outbox.note("a notification is sent again", about: customer)
    case .api(let fault, let calls):
      _ = try calls.map(checked)
      outbox.note("the Server API \(fault.map { "fails: \($0.rawValue)" } ?? "works again")")
    case .certificate(let isRevoked):
      outbox.note("the signing certificate is \(isRevoked ? "revoked" : "good again")")
    }
    try store.attachment?.perform(action, about: customer, at: store.now)
  }

  /// A purchase that no app's queue began.
  private func buy(_ purchase: CustomerAction.Purchase, for customer: CustomerKey) throws {
    let device = try purchase.device.map { try devices.findOrAdd($0, of: customer) }
    let product = try prices.product(purchase.productId)
    let order = Order(
      payment: purchase.payment, device: device?.place ?? 0, leavesUnfinished: !purchase.finishes)
    func place() throws {
      store.checkout.moveAtCheckout(customer)
      guard case .purchased(let key) = try store.checkout.place(order, for: customer),
        !purchase.renews, let subscription = history[key].subscription,
        subscriptions[subscription].billing.autoRenews
      else { return }
      try store.billing.cancel(subscription)
    }
    guard let date = purchase.date?.wholeSecond, date != store.now else { return try place() }
    try store.timekeeping.backdate(to: date, product, for: customer, place)
  }

  /// Sets the price for new buyers. Subscribers follow a cut, and a rise only through `raise`.
  private func setPrice(
    _ price: Money, of product: CatalogProduct, in code: String?,
    raise: (inout Subscription, Date) -> Subscription.Change? = { _, _ in nil }
  ) throws {
    let place = try code.map(StorefrontInfo.checked(code:))
    try prices.setPrice(price, of: product, in: place)
    outbox.note("\(product.id) now costs \(price)\(place.map { " in \($0)" } ?? "")")
    for key in subscriptions.running {
      let (terms, owner) = (subscriptions[key].billing, subscriptions[key].owner)
      guard terms.productId == product.id || terms.nextProductId == product.id,
        prices.price(of: product, for: owner) == price
      else { continue }
      store.billing.send(to: key) {
        $0.followCut(of: product.id, to: price)
          ?? (terms.productId == product.id ? raise(&$0, $1.now) : nil)
      }
    }
  }

  private func takeRequest(for productId: String, of customer: CustomerKey) throws -> Order {
    let id = try prices.product(productId).id
    guard let order = heldOrders.takeRequest(for: id, of: customer) else {
      throw ActionError(
        .notFound, "\(customers.name(of: customer)) has no open request to buy \(id)")
    }
    return order
  }

  /// The customer's own subscription in the product's group, which must not have ended.
  private func runningSubscription(of name: String, to productId: String) throws -> SubscriptionKey
  {
    let groupId = try prices.groupId(ofPlan: productId)
    guard let key = subscriptions.own(of: try customers.findOrAdd(name), inGroup: groupId) else {
      throw ActionError(.notFound, "\(name) has no subscription of their own to \(productId)")
    }
    guard !subscriptions[key].hasEnded else {
      throw ActionError(.notApplicable, "\(name)'s subscription to \(productId) has ended")
    }
    return key
  }
}

extension TransactionAction {
  /// Picks the transactions that the action could apply to, if it could not to all.
  fileprivate var fits: ((TransactionRecord) -> Bool)? {
    switch self {
    case .requestRefund: { $0.revocation == nil }
    case .refund, .declineRefund: { $0.isRefundRequested }
    case .reverseRefund: { $0.revocation != nil }
    case .setToken, .redeliver, .delete: nil
    }
  }
}
