import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore

/// A simulated device for a payment queue in another process. `ShopbellRemote` is the other end.
@EventLoop
final class DeviceRoutes {
  /// The updates that wait for one connected queue.
  private struct Mailbox {
    let updates: Locked<[StoreUpdate]>
    let connection: CancelToken
    /// How many updates the queue has confirmed, and the mailbox has therefore dropped.
    var confirmed = 0
    var lastVisit = ContinuousClock.now
  }

  private static let longestWait: Duration = .seconds(8)
  /// An app that was killed never disconnects.
  private static let abandonedAfter: Duration = .seconds(30)

  private let simulator: StoreSimulator
  private let changes: ChangeWatch
  private var mailboxes: [String: Mailbox] = [:]

  init(simulator: StoreSimulator, changes: ChangeWatch) {
    self.simulator = simulator
    self.changes = changes
  }

  func answer(_ call: String, _ request: HTTPRequest) async throws -> HTTPResponse {
    func device() throws -> SimulatedDevice {
      try simulator.device(for: request["customer"] ?? "", named: request["device"])
    }
    func body<Value: Decodable>() throws -> Value {
      try PayloadJSON.decode(Value.self, from: request.body, named: "the body")
    }
    switch call {
    case "connect": return .json(value: try connect(device()))
    case "updates": return await updates(for: request)
    case "disconnect":
      mailboxes[request["connection"] ?? ""] = nil
      changes.signal.fire()
    case "products": return .json(value: try device().products(for: body()))
    case "sheet": return .json(value: try device().sheet(for: body()))
    case "purchase": return try await purchase(body(), on: device())
    case "finish":
      try device().finish(transactionId: body())
      changes.notice()
    case "restore": return .json(value: try device().restore())
    case "snapshot": return .json(value: try device().snapshot())
    default: return .refusal(404, "a device has no such call")
    }
    return .json(value: true)
  }

  private func connect(_ device: SimulatedDevice) throws -> String {
    let (id, updates) = (UUID().uuidString, Locked<[StoreUpdate]>([]))
    let connection = try device.connect { [changes] update in
      updates.withLock { $0.append(update) }
      changes.notice()
    }
    mailboxes[id] = Mailbox(updates: updates, connection: connection)
    Task { [weak self] in
      while let deadline = self?.mailboxes[id]?.lastVisit.advanced(by: Self.abandonedAfter) {
        if deadline <= .now {
          self?.mailboxes[id] = nil
        } else {
          try? await Task.sleep(until: deadline)
        }
      }
    }
    return id
  }

  /// The updates after the first `received`. Given the queue's idea of `now`, it waits for news.
  /// The reply is null if the connection is gone.
  private func updates(for request: HTTPRequest) async -> HTTPResponse {
    let id = request["connection"] ?? ""
    if let mailbox = mailboxes[id] {
      let received = max(mailbox.confirmed, request["received"].flatMap { Int($0) } ?? 0)
      mailbox.updates.withLock { $0 = Array($0.dropFirst(received - mailbox.confirmed)) }
      mailboxes[id]?.confirmed = received
      mailboxes[id]?.lastVisit = .now
    }
    if let known = request["now"].flatMap({ Int64($0) }) {
      await changes.signal.wait(atMost: Self.longestWait) {
        simulator.now.wireMilliseconds != known
          || mailboxes[id]?.updates.withLock { $0.isEmpty } != true
      }
    }
    guard let mailbox = mailboxes[id] else { return .json(value: Bool?.none) }
    return .json([
      "time": simulator.reading, "skipped": mailbox.confirmed,
      "updates": mailbox.updates.withLock { $0 },
    ])
  }

  /// The app cannot be asked in the middle of a request. So a change of storefront ends the
  /// request before an offer's signature is spent, and an app that wants to go on asks again.
  private func purchase(_ payment: Payment, on device: SimulatedDevice) async throws -> HTTPResponse
  {
    if let storefront = try device.moveAtCheckout() { return .json(["newStorefront": storefront]) }
    return .json(["outcome": try await device.purchase(payment) { _ in true }])
  }
}
