import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellStore

/// Decides what becomes of each request that an app's `URLSession` makes.
struct AppRequests {
  private static let receiptHosts: [String: StoreEnvironment] = [
    "buy.itunes.apple.com": .production, "sandbox.itunes.apple.com": .sandbox,
  ]

  let world: AppWorld
  let setting: LaunchSetting
  let sequenceId: Int

  /// The delay is in seconds of the store's time.
  func answer(_ call: HTTPCall) async -> (delay: Double, ToLaunch.NetworkAnswer) {
    let network = setting.process.faults.state.withLock { $0.network }
    if network != .normal { setting.process.faults.note(.network) }
    switch network {
    case .down: return (0, .offline)
    case .serverError: return (0.1, .reply(HTTPReply(status: 503, headers: [:], body: Data())))
    case .normal, .slow:
      return (network == .slow ? 5 : 0.1, await reply(to: call) ?? .askDriver(losesReply: false))
    case .loseReplies:
      return (0.1, await reply(to: call) == nil ? .askDriver(losesReply: true) : .lostReply)
    }
  }

  /// Nil if it is the driver's to answer.
  private func reply(to call: HTTPCall) async -> ToLaunch.NetworkAnswer? {
    if let address = call.url.host().flatMap({ Self.receiptHosts[$0] }),
      let apple = try? VerifyReceiptService(simulator: setting.device.simulator, sharedSecret: nil)
    {
      world.behavior.withLock { _ = $0.receiptAddresses.insert(address) }
      let body = apple.reply(to: call.body, at: address).body
      return .reply(HTTPReply(status: 200, headers: [:], body: body))
    }
    guard let server = world.server else { return nil }
    do {
      return .reply(try await server.send(call, sequenceId: sequenceId))
    } catch {
      world.behavior.withLock { _ = $0.notices.insert("The server did not answer: \(error).") }
      return .noHost
    }
  }
}

/// A server of the user's on this machine, which gets the app's requests whatever their host.
struct LoopbackServer: Sendable {
  private let address: URLComponents

  init(_ url: URL) throws(UsageError) {
    guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: false),
      parts.scheme == "http", ["127.0.0.1", "localhost", "[::1]"].contains(parts.host)
    else {
      throw UsageError("--server must be on this machine, such as http://127.0.0.1:3000")
    }
    address = parts
  }

  func send(_ call: HTTPCall, sequenceId: Int) async throws -> HTTPReply {
    var (parts, headers) = (address, call.headers)
    let asked = URLComponents(url: call.url, resolvingAgainstBaseURL: true)
    parts.percentEncodedPath = asked?.percentEncodedPath ?? ""
    parts.percentEncodedQuery = asked?.percentEncodedQuery
    headers["Shopbell-Sequence"] = String(sequenceId)
    headers["X-Forwarded-Host"] = call.url.host()
    guard let url = parts.url else { throw CommandError("the app's URL has a bad path") }
    let response = try await HTTPClient(url: url, timeout: .seconds(10))
      .send(method: call.method, headers: headers, body: call.body)
    return HTTPReply(
      status: response.status, headers: Dictionary(response.headers) { $1 }, body: response.body)
  }
}
