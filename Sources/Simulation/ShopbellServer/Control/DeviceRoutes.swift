import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// A simulated device for a payment queue in another process. `ShopbellRemote` is the other end.
@EventLoop
final class DeviceRoutes {
  /// A payment queue, and the updates that wait for it.
  private struct ConnectedQueue {
    let updates: Locked<[StoreUpdate]>
    let connection: CancelToken
    let wipeCount: Int
    /// How many updates the queue has confirmed, which are therefore dropped.
    var confirmed = 0
    var lastVisit = ContinuousClock.now
  }

  private static let longestWait: Duration = .seconds(8)
  /// An app that was killed never disconnects.
  private static let abandonedAfter: Duration = .seconds(30)

  private let simulator: StoreSimulator
  private let changes: ChangeWatch
  private var queues: [String: ConnectedQueue] = [:]

  init(simulator: StoreSimulator, changes: ChangeWatch) {
    self.simulator = simulator
    self.changes = changes
  }

  var routes: [Route] {
    [
      route("connect") { [self] in try connect(device($0)) },
      Route(.post, "/shopbell/device/updates", awaiting: { await self.updates(for: $0.request) }),
      route("disconnect") { [self] in
        queues[$0["connection"] ?? ""] = nil
        changes.signal.fire()
        return true
      },
      route("products") { [self] in try device($0).products(for: body($0)) },
      route("sheet") { [self] in try device($0).sheet(for: body($0)) },
      Route(.post, "/shopbell/device/purchase", awaiting: { try await self.purchase($0.request) }),
      route("finish") { [self] in
        try device($0).finish(transactionId: body($0))
        changes.notice()
        return true
      },
      route("restore") { [self] in try device($0).restore() },
      route("snapshot") { [self] in try device($0).snapshot() },
      Route(.post, "/shopbell/device/*") { _ in throw Refusal(404, "a device has no such call") },
    ]
  }

  private func route<Reply: Encodable & SendableMetatype>(
    _ name: String, _ answer: @escaping @EventLoop (HTTPRequest) throws -> Reply
  ) -> Route {
    Route(.post, "/shopbell/device/\(name)") { .json(value: try answer($0.request)) }
  }

  private func device(_ request: HTTPRequest) throws -> SimulatedDevice {
    try simulator.device(for: request["customer"] ?? "", named: request["device"])
  }

  private func body<Value: Decodable>(_ request: HTTPRequest) throws -> Value {
    try PayloadJSON.decode(Value.self, from: request.body, named: "the body")
  }

  private func connect(_ device: SimulatedDevice) throws -> String {
    let (id, updates) = (UUID().uuidString, Locked<[StoreUpdate]>([]))
    let connection = try device.connect { [changes] update in
      updates.withLock { $0.append(update) }
      changes.notice()
    }
    queues[id] = ConnectedQueue(
      updates: updates, connection: connection, wipeCount: simulator.wipeCount)
    Task { [weak self] in
      while let deadline = self?.queues[id]?.lastVisit.advanced(by: Self.abandonedAfter) {
        if deadline <= .now {
          self?.queues[id] = nil
        } else {
          try? await Task.sleep(until: deadline)
        }
      }
    }
    return id
  }

  /// A wipe ends every connection.
  private func queue(_ id: String) -> ConnectedQueue? {
    queues[id].flatMap { $0.wipeCount == simulator.wipeCount ? $0 : nil }
  }

  /// The updates after the first `received`. Given the queue's idea of `now`, it waits for news.
  /// The reply is null if the connection is gone.
  private func updates(for request: HTTPRequest) async -> HTTPResponse {
    let id = request["connection"] ?? ""
    if let queue = queues[id] {
      let received = max(queue.confirmed, request["received"].flatMap { Int($0) } ?? 0)
      queue.updates.withLock { $0 = Array($0.dropFirst(received - queue.confirmed)) }
      queues[id]?.confirmed = received
      queues[id]?.lastVisit = .now
    }
    if let known = request["now"].flatMap({ Int64($0) }) {
      await changes.signal.wait(atMost: Self.longestWait) {
        simulator.now.wireMilliseconds != known
          || queue(id)?.updates.withLock { $0.isEmpty } != true
      }
    }
    guard let queue = queue(id) else { return .json(value: Bool?.none) }
    return .json([
      "time": simulator.reading, "skipped": queue.confirmed,
      "updates": queue.updates.withLock { $0 },
    ])
  }

  /// The app cannot be asked in the middle of a request. So a change of storefront ends the
  /// request before an offer's signature is spent, and an app that wants to go on asks again.
  private func purchase(_ request: HTTPRequest) async throws -> HTTPResponse {
    let (payment, device): (Payment, SimulatedDevice) = try (body(request), device(request))
    if let storefront = try device.moveAtCheckout() { return .json(["newStorefront": storefront]) }
    return .json(["outcome": try await device.purchase(payment) { _ in true }])
  }
}
