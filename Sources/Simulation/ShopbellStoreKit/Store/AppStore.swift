import Foundation
import ShopbellStore

/// The store as a whole.
public enum AppStore {
  /// Which of Apple's stores signed something.
  public struct Environment: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    init(_ environment: StoreEnvironment?) {
      self = environment == .production ? .production : environment == .sandbox ? .sandbox : .xcode
    }

    /// The real store.
    public static let production: Self = Self(rawValue: "Production")
    /// The sandbox, or a simulator that has a signer.
    public static let sandbox: Self = Self(rawValue: "Sandbox")
    /// Xcode's test store, or a simulator that has no signer.
    public static let xcode: Self = Self(rawValue: "Xcode")
  }

  /// A kind of device that an app is sold for.
  public struct Platform: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: String

    /// Wraps the store's own value.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// iPhone and iPad.
    public static let iOS: Self = Self(rawValue: "iOS")
    /// The Mac.
    public static let macOS: Self = Self(rawValue: "macOS")
    /// Apple TV.
    public static let tvOS: Self = Self(rawValue: "tvOS")
    /// Apple Vision Pro.
    public static let visionOS: Self = Self(rawValue: "visionOS")
    /// A device that an organization manages.
    public static let managed: Self = Self(rawValue: "MANAGED")
  }

  /// Whether the customer may make payments.
  public static var canMakePayments: Bool {
    let client = try? StoreKitScope.client(for: "AppStore.canMakePayments")
    return (try? client?.ask { try $0.account() })?.canMakePayments ?? false
  }

  /// The id of this device in each `deviceVerification`.
  public static var deviceVerificationID: UUID? {
    try? StoreKitScope.client(for: "AppStore.deviceVerificationID").ask { try $0.deviceId() }
  }

  /// The app's age rating. It is nil, because a catalog has none.
  public nonisolated(nonsending) static var ageRatingCode: Int? { get async { nil } }

  /// Restores purchases. The simulated device is always current, so all it can do is fail.
  public nonisolated(nonsending) static func sync() async throws {
    try await StoreKitScope.client(for: "AppStore.sync()").request { queue in
      // StoreKit 2 hands restored transactions to nobody, so nobody else would finish them.
      for restored in try await queue.restore() { queue.finish(restored) }
    }
  }
}
