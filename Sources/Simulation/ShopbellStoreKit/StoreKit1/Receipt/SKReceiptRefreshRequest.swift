import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The key of a Bool that asks for a receipt whose expiration date has passed.
public let SKReceiptPropertyIsExpired: String = "expired"
// swift-format-ignore: AlwaysUseLowerCamelCase
/// The key of a Bool that asks for a revoked receipt. Here that is an expired one.
public let SKReceiptPropertyIsRevoked: String = "revoked"
// swift-format-ignore: AlwaysUseLowerCamelCase
/// The key of a Bool that asks for the receipt of a volume purchase.
public let SKReceiptPropertyIsVolumePurchase: String = "vpp"

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Ends the app on a device. Here it fails the test, at the next settling.
public func SKTerminateForInvalidReceipt() {
  try? StoreKit1Launch.ofCaller("SKTerminateForInvalidReceipt()")
    .report(.invalidCall, "the app called SKTerminateForInvalidReceipt(), which ends it")
}

/// Fetches a new receipt into the file at `Bundle.main.appStoreReceiptURL`.
///
/// It fails while an error is injected into `sync`.
open class SKReceiptRefreshRequest: SKRequest {
  private let properties: [String: Any]?

  /// Makes a request for a receipt with the properties that `SKReceiptPropertyIsExpired` and its
  /// like name.
  public init(receiptProperties properties: [String: Any]?) {
    self.properties = properties
    super.init()
  }

  /// Makes a request for an ordinary receipt.
  public override init() {
    properties = nil
    super.init()
  }

  /// The properties that were asked for.
  open var receiptProperties: [String: Any]? { properties }

  override func makeWork() -> Work {
    let keys = (receiptProperties ?? [:]).filter { $0.value as? Bool == true }.keys
    let isVolumePurchase = keys.contains(SKReceiptPropertyIsVolumePurchase)
    let isExpired =
      keys.contains(SKReceiptPropertyIsExpired) || keys.contains(SKReceiptPropertyIsRevoked)
    return { launch in
      try await launch.backend.changeRecords(
        .refreshReceipt(isVolumePurchase: isVolumePurchase, isExpired: isExpired))
      // Only one of these writes, depending on whether the file is in use already.
      try launch.receipt.update()
      try launch.receipt.open()
      return nil
    }
  }
}
