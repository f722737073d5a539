import Foundation
import ShopbellEvents
import ShopbellStore

/// The store of a running `shopbell serve`, for an app in another process.
///
/// ```swift
/// let store = try await RemoteStore(url: url)
/// let verifier = StoreVerifier(
///   bundleId: store.bundleId, environments: [store.environment], roots: [store.rootCertificate])
/// let backend = store.device(for: "alice")
/// ```
///
/// It trusts whichever root the server names, so it is for tests only.
public final class RemoteStore: Sendable {
  /// Something that a scenario made happen.
  public struct Happening: Sendable, Hashable {
    /// The simulated time.
    public let date: Date
    /// Whom it concerns, or nil for the whole store.
    public let customer: String?
    /// What happened, for people. The wording may change.
    public let summary: String
  }

  private struct Greeting: Decodable {
    let bundleId: String
    let environment: StoreEnvironment
  }

  private struct RunReply: Decodable {
    struct Entry: Decodable {
      let date: Double
      let customer: String?
      let summary: String
    }

    let timeline: [Entry]
  }

  /// The app that the store's transactions name.
  public let bundleId: String
  /// The environment that they name.
  public let environment: StoreEnvironment
  /// The certificate, in DER, to give to the verifier.
  public let rootCertificate: Data

  let client: ControlClient
  let feeds: Locked<[UpdateFeed]> = Locked([])
  let remoteClock: RemoteClock

  /// Greets the server at an http or https URL.
  ///
  /// - Parameters:
  ///   - url: The server's base URL.
  ///   - token: The server's token, if it has one. It may also stand in the URL, as `?token=`.
  /// - Throws: ``RemoteError``.
  public init(url: URL, token: String? = nil) async throws {
    client = try ControlClient(url: url, token: token)
    let greeting: Greeting = try await client.call("store")
    (bundleId, environment) = (greeting.bundleId, greeting.environment)
    remoteClock = RemoteClock(try await client.call("now"))
    rootCertificate = try await client.send("root.der")
  }

  /// The simulated time, to give to `Entitlements`. It follows the server's while a payment queue
  /// is connected, and otherwise catches up at ``run(_:)`` and ``refresh()``.
  public var clock: any StoreClock { remoteClock.clock }

  /// A customer's device, to give to a `PaymentQueue`. From its first call on, that customer's
  /// transactions wait for your app to finish them.
  ///
  /// - Parameters:
  ///   - customer: Whose device it is.
  ///   - name: Which of their devices. By default it is their first.
  ///   - confirm: Answers the payment sheet. Without it, the customer confirms.
  public func device(
    for customer: String, named name: String? = nil,
    confirm: (@Sendable (PaymentSheet) async -> Bool)? = nil
  ) -> some StoreBackend {
    RemoteDevice(store: self, customer: customer, name: name, confirm: confirm)
  }

  /// What the store knows about a customer.
  public func account(of customer: String) async throws -> RemoteAccount {
    try await client.call("customer", query: ["name": customer])
  }

  /// Performs scenario lines. When it returns, the webhook attempts due have been made, and the
  /// connected queues have been handed their updates.
  ///
  /// - Throws: ``RemoteError``. The lines before one that the store refuses stand.
  @discardableResult
  public func run(_ lines: String) async throws -> [Happening] {
    let reply: RunReply
    do {
      reply = try await client.call("run", body: Data(lines.utf8), timeout: 3600)
    } catch let refusal as RemoteError where refusal.status != nil {
      try await refresh()
      throw refusal
    }
    try await refresh()
    return reply.timeline.map {
      Happening(date: Date(wireMilliseconds: $0.date), customer: $0.customer, summary: $0.summary)
    }
  }

  /// Hands the connected queues all that the store has for them, and sets the clock.
  public func refresh() async throws {
    let reading: RemoteClock.Reading = try await client.call("now")
    // Renewals go first, so that an app that wakes at expiry finds its renewal waiting.
    for feed in feeds.withLock({ $0 }) { try await feed.catchUp() }
    remoteClock.follow(reading)
  }
}
