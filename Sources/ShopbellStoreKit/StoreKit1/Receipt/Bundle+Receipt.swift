import Foundation

extension Bundle {
  /// Where the receipt of the caller's device is, or will be. It stands in for Foundation's own.
  ///
  /// There is no file until a StoreKit 1 purchase, restore or refresh. It holds PKCS #7 if the
  /// store has a signer, and otherwise the JSON of an `AppReceipt`.
  public var appStoreReceiptURL: URL? {
    guard self == .main, let launch = try? StoreKit1Launch.ofCaller("Bundle.appStoreReceiptURL")
    else { return nil }
    return launch.usingReceipt { try $0.open() }
  }
}
