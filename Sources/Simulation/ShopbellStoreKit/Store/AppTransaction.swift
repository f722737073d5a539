import Foundation
import ShopbellStore

/// The customer's purchase of the app itself.
public struct AppTransaction: Hashable, Sendable {
  /// A sequence of app transactions.
  public typealias AppTransactions = StoreSequence<VerificationResult<AppTransaction>>

  /// Which kind of store sold the app.
  public struct StoreType: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The App Store.
    public static let consumer: Self = Self(rawValue: "CONSUMER")
    /// The store for schools.
    public static let education: Self = Self(rawValue: "EDUCATION")
    /// The store for businesses.
    public static let enterprise: Self = Self(rawValue: "ENTERPRISE")
  }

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
  /// Apple's id for the installed version. It is nil outside production.
  public var appVersionID: UInt64? { info.versionExternalIdentifier.flatMap(UInt64.init(exactly:)) }
  /// When the app was refunded. It is nil, because the simulator refunds no app.
  public var revocationDate: Date? { nil }
  /// Which kind of store sold the app.
  public var storeType: StoreType { info.storeType.map(StoreType.init) ?? .consumer }
  /// The name of ``storeType``, as older apps ask for it.
  public var storeTypeStringRepresentation: String { storeType.rawValue }
  /// The name of ``originalPlatform``, as older apps ask for it.
  public var originalPlatformStringRepresentation: String { originalPlatform.rawValue }
  /// The digest that ties it to this device. It is empty if the store has no signer.
  public var deviceVerification: Data { info.deviceDigest }
  /// The nonce in that digest.
  public var deviceVerificationNonce: UUID { info.deviceNonce }

  /// Where the customer first had the app.
  public var originalPlatform: AppStore.Platform {
    info.originalPlatform.map(AppStore.Platform.init) ?? .iOS
  }

  /// Each of the customer's purchases of the app. The simulator has one.
  public static var all: AppTransactions {
    StoreSequence((try? [fetch(for: "AppTransaction.all")]) ?? [])
  }

  /// The app transaction.
  public nonisolated(nonsending) static var shared: VerificationResult<AppTransaction> {
    get async throws { try await refresh() }
  }

  /// Asks the store for the app transaction again.
  public nonisolated(nonsending) static func refresh() async throws
    -> VerificationResult<AppTransaction>
  {
    try fetch(for: "AppTransaction.shared")
  }

  private static func fetch(for call: String) throws -> VerificationResult<AppTransaction> {
    let client = try StoreKitScope.client(for: call)
    return client.verify(AppTransaction(signed: try client.ask { try $0.appTransaction() }))
  }
}
