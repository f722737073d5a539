import Foundation
import ShopbellStore

/// The customer's purchase of the app itself.
public struct AppTransaction: Hashable, Sendable {
  let signed: Signed<AppTransactionInfo>
  private var info: AppTransactionInfo { signed.unverifiedPayload }

  /// The app's bundle id.
  public var bundleID: String { info.bundleId }
  /// Apple's id for the app. It is nil outside production.
  public var appID: UInt64? {
    environment == .production ? info.appAppleId.flatMap(UInt64.init(exactly:)) : nil
  }
  /// The id of the customer's copy of the app.
  public var appTransactionID: String { info.appTransactionId ?? "" }
  /// The version that is installed.
  public var appVersion: String { info.applicationVersion ?? "" }
  /// The version that the customer first had.
  public var originalAppVersion: String { info.originalApplicationVersion ?? "" }
  /// When the customer first had the app.
  public var originalPurchaseDate: Date { info.originalPurchaseDate ?? signedDate }
  /// When the customer ordered it, if that was before its release.
  public var preorderDate: Date? { info.preorderDate }
  /// The store that signed it.
  public var environment: AppStore.Environment { AppStore.Environment(info.receiptType) }
  /// When the store signed it.
  public var signedDate: Date { info.receiptCreationDate ?? .distantPast }
  /// The signed JSON.
  public var jsonRepresentation: Data { PayloadJSON.encode(info) }

  /// Where the customer first had the app.
  public var originalPlatform: AppStore.Platform {
    info.originalPlatform.map(AppStore.Platform.init) ?? .iOS
  }

  /// The app transaction.
  public nonisolated(nonsending) static var shared: VerificationResult<AppTransaction> {
    get async throws { try await refresh() }
  }

  /// Asks the store for the app transaction again.
  public nonisolated(nonsending) static func refresh() async throws
    -> VerificationResult<AppTransaction>
  {
    let client = try StoreKitScope.client(for: "AppTransaction.shared")
    return client.verify(AppTransaction(signed: try client.ask { try $0.appTransaction() }))
  }
}
