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
  /// The base URL, with no slash at the end.
  public let url: URL
  /// The certificate, in DER, that a verifier must trust.
  public let rootCertificate: Data
  /// The store behind the server.
  public var simulator: StoreSimulator { store.simulator }

  let store: ServedStore
  private let running: RunningServer

  /// Starts a server. It is listening when this returns, and sends what it still owes.
  ///
  /// - Throws: ``ServerError``, or the error of the key folder, a key or the ledger.
  public init(
    catalog: Catalog, options: ServerOptions = ServerOptions(), center: EventCenter = EventCenter()
  ) async throws {
    let signer =
      try options.keyFolder.map { try StoreSigner(folder: $0, makesNewKeys: options.makesNewKeys) }
      ?? StoreSigner()
    var offerKeys = options.developerKeys
    if let key = catalog.offerKey, (try? Key.p256(from: key.privateKey)) != nil {
      offerKeys.merge([key.id: key.privateKey]) { given, _ in given }
    }
    store = try ServedStore(
      catalog: catalog, options: options, signer: signer,
      offerVerifier: StoreOfferVerifier(keys: offerKeys), center: center)
    rootCertificate = signer.rootCertificate
    running = try await RunningServer(
      store: store, rootCertificate: rootCertificate, options: options)
    url = running.url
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
