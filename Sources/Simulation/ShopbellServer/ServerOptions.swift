import Foundation
import ShopbellSimulator
import ShopbellStore

/// How to run a ``StoreServer``. The defaults listen on a free loopback port and keep nothing.
public struct ServerOptions: Sendable {
  /// The address to listen on. Any but a loopback one needs a ``token``.
  public var host: String = "127.0.0.1"
  /// The port to listen on, or 0 for any free one.
  public var port: Int = 0
  /// What the control routes and the dashboard demand as a bearer token.
  public var token: String?
  /// More names by which the control routes may be reached, such as a container's.
  public var allowedHosts: [String] = []
  /// Where backends reach the server, if not at ``StoreServer/url``. The certificates send online
  /// checks there.
  public var publicURL: URL?

  /// The app that transactions name, and that the API's bearer tokens must name.
  public var bundleId: String = StoreSimulator.defaultBundleId
  /// The app's number in the App Store, which Apple's verifiers compare in production.
  public var appAppleId: Int64 = AppIdentity.defaultAppleId
  /// What the store signs as: `Sandbox` or `Production`.
  public var environment: StoreEnvironment = .sandbox
  /// From 0 to 999,999. Stores with different seeds have no id in common.
  public var seed: Int = 0
  /// The developer's P-256 keys by their ids, public or private, in PEM or DER. They check offer
  /// signatures and the API's bearer tokens. With none, a token's signature is not checked.
  public var developerKeys: [String: Data] = [:]
  /// The `password` that `verifyReceipt` demands. With none, any password passes.
  public var sharedSecret: String?

  /// Where notifications go.
  public var webhook: URL?
  /// How long the webhook's handler may take.
  public var webhookTimeout: Duration = .seconds(10)
  /// A PEM file of certificates to trust for an https webhook, beside the system's.
  public var webhookRoots: URL?

  /// Where to keep the signing keys, so that the root stays the same from run to run.
  public var keyFolder: URL?
  /// Whether to replace the keys in ``keyFolder``, and so the root. The old files are kept.
  public var makesNewKeys: Bool = false
  /// Makes the store, its notifications and the attempts that it owes durable.
  public var ledger: (any Ledger)?

  /// Makes the default options.
  public init() {}
}
