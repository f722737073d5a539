import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// A local App Store: the Server API, signed webhooks, control routes and a dashboard, in front of
/// a simulated store.
///
/// ```swift
/// var options = ServerOptions()
/// options.webhook = URL(string: "http://127.0.0.1:3000/app-store")
/// let server = try await StoreServer(catalog: catalog, options: options)
/// try await server.run("buy alice pro.monthly")   // returns once the webhook has answered
/// await server.stop()
/// ```
public final class StoreServer: Sendable {
  package static let oldKeysAdvice: String =
    "these keys are from version 1.0, and cannot pass online checks; --new-keys makes some that can"

  /// The base URL, with no slash at the end.
  public let url: URL
  /// The certificate, in DER, that a verifier must trust.
  public let rootCertificate: Data
  /// The store behind the server.
  public var simulator: StoreSimulator { store.simulator }

  package let answersOnlineChecks: Bool
  let store: ServedStore
  private let running: RunningServer

  /// Starts a server. It is listening when this returns, and sends what it still owes.
  ///
  /// - Throws: ``ServerError``, or the error of the key folder, a key or the ledger.
  public init(
    catalog: Catalog, options: ServerOptions = ServerOptions(), center: EventCenter = EventCenter()
  ) async throws {
    let keys =
      try options.keyFolder.map { try StoreSigner(folder: $0, makesNewKeys: options.makesNewKeys) }
      ?? StoreSigner()
    rootCertificate = keys.rootCertificate
    // The port comes first, because the certificates name it.
    let listener = try await HTTPListener(host: options.host, port: options.port)
    do {
      url = try listener.url()
      let online = try keys.withResponder(at: OCSPRoutes.url(under: options.publicURL ?? url))
      answersOnlineChecks = online != nil
      store = try ServedStore(
        catalog: catalog, options: options, signer: online?.signer ?? keys,
        answersOnlineChecks: answersOnlineChecks, center: center)
      running = try await RunningServer(
        store: store, listener: listener, rootCertificate: rootCertificate,
        responder: online?.responder, options: options)
    } catch {
      await listener.close()
      throw error
    }
  }

  deinit {
    Task { [running] in await running.close() }
  }

  /// Performs scenario lines, and returns once the webhook attempts that fall due have been made.
  ///
  /// - Throws: `ScenarioError` for a mistake or a refusal. The lines before a refusal stand.
  public func run(_ lines: String) async throws {
    try await running.runner.play(Scenario(lines, catalog: simulator.catalog))
  }

  /// Closes the port and every connection. Attempts that are still owed stay in the ledger.
  public func stop() async { await running.close() }
}
