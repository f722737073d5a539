import Foundation
import ShopbellSimulator
import ShopbellStore

/// The latest calls that backends have made. It lives in memory, and a wipe empties it.
@EventLoop
final class APICallLog {
  struct Call: Encodable {
    /// Its place among all calls, from 0.
    let position: Int
    let date: Int64
    let method: String
    let path: String
    let status: Int
    let body: String?
    /// Why it was refused.
    let error: String?
  }

  private static let limit: Int = 100

  private let simulator: StoreSimulator
  /// Up to twice the limit, so that the older ones can be dropped in batches.
  private var calls: [Call] = []
  private var wipeCount: Int

  init(simulator: StoreSimulator) { (self.simulator, wipeCount) = (simulator, simulator.wipeCount) }

  /// How many calls there have been.
  var count: Int {
    forgetIfWiped()
    return calls.last.map { $0.position + 1 } ?? 0
  }

  /// Newest first.
  var latest: [Call] {
    forgetIfWiped()
    return calls.suffix(Self.limit).reversed()
  }

  func add(_ request: HTTPRequest, body: String?, status: Int, error: String?) {
    let query = request.query.sorted { $0.key < $1.key }
      .flatMap { name, values in values.map { "\(name)=\($0)" } }.joined(separator: "&")
    let path = "/" + request.path.joined(separator: "/") + (query.isEmpty ? "" : "?" + query)
    let call = Call(
      position: count, date: simulator.now.wireMilliseconds, method: request.method.rawValue,
      path: path, status: status, body: body, error: error)
    calls.append(call)
    if calls.count == 2 * Self.limit { calls.removeFirst(Self.limit) }
  }

  private func forgetIfWiped() {
    let current = simulator.wipeCount
    if current != wipeCount { (calls, wipeCount) = ([], current) }
  }
}
