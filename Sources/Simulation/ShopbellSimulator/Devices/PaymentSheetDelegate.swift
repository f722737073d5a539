import ShopbellStore

/// Plays the customer at the store's payment sheet. With no delegate, the customer confirms.
public protocol PaymentSheetDelegate: AnyObject, Sendable {
  /// Whether the customer confirms. Answering no cancels the purchase.
  func device(_ device: SimulatedDevice, shouldConfirm sheet: PaymentSheet) async -> Bool
}
