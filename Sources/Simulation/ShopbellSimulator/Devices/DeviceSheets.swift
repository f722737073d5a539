import ShopbellStore
import Synchronization

/// What the customer does in the store's sheets on one device, and which of them the app has shown.
///
/// ```swift
/// device.sheets.offerCode = "WELCOME"
/// try await app.redeemCode()
/// #expect(device.sheets.shown == [.offerCode])
/// ```
public final class DeviceSheets: Sendable {
  /// What comes of the refund sheet.
  @nonexhaustive public enum RefundAnswer: Sendable {
    /// The customer backs out.
    case cancel
    /// The customer asks, and the request waits for `refund` or `declineRefund`.
    case request
    /// The customer asks, and the store grants it at once.
    case grant
  }

  private struct State {
    var refund: RefundAnswer = .request
    var offerCode: String?
    var subscriptionChanges: [StoreAction] = []
    var shown: [StoreSheet] = []
  }

  private let state = Mutex(State())

  /// What comes of each refund sheet. By default the customer asks, and the request waits.
  public var refund: RefundAnswer {
    get { state.withLock { $0.refund } }
    set { state.withLock { $0.refund = newValue } }
  }

  /// What the customer types into the next offer code sheet. With nil they close it.
  public var offerCode: String? {
    get { state.withLock { $0.offerCode } }
    set { state.withLock { $0.offerCode = newValue } }
  }

  /// What the customer does in the next sheet that manages subscriptions. By default, nothing.
  public var subscriptionChanges: [StoreAction] {
    get { state.withLock { $0.subscriptionChanges } }
    set { state.withLock { $0.subscriptionChanges = newValue } }
  }

  /// Each sheet that the app has asked for, oldest first.
  public var shown: [StoreSheet] { state.withLock { $0.shown } }

  func show(_ sheet: StoreSheet, on device: SimulatedDevice) throws -> SheetOutcome {
    state.withLock { $0.shown.append(sheet) }
    switch sheet {
    case .refundRequest(let id): return try requestRefund(of: id, on: device)
    case .offerCode: return try redeemCode(on: device)
    case .manageSubscriptions:
      _ = try device.manageSubscriptions()
      try device.simulator.perform(state.withLock { exchange(&$0.subscriptionChanges, with: []) })
      return .dismissed
    case .review, .billingIssue, .priceIncreaseConsent, .winBackOffer: return .dismissed
    }
  }

  private func requestRefund(of id: String, on device: SimulatedDevice) throws -> SheetOutcome {
    if let error = try device.simulator.injectedError(for: .refundRequest) { throw error }
    if refund == .cancel { return .dismissed }
    try device.requestRefund(transactionId: id)
    let transactions = try device.simulator.account(of: device.customer).transactions
    if refund == .grant, let info = transactions.first(where: { $0.transactionId == id }) {
      try device.simulator.perform(.refund(device.customer, info.productId, which: .id(id)))
    }
    return .confirmed
  }

  private func redeemCode(on device: SimulatedDevice) throws -> SheetOutcome {
    if let error = try device.simulator.injectedError(for: .offerCodeRedeem) { throw error }
    guard let code = state.withLock({ $0.offerCode.take() }) else { return .dismissed }
    return try device.redeemAndReport(code: code).map(SheetOutcome.redeemed) ?? .confirmed
  }
}
