import Foundation
import ShopbellStore

/// Fetches one connection's updates, and hands each over once and in order.
///
/// The server keeps an update until a later request counts it as received, so a lost reply loses
/// nothing, and two requests may be under way at once.
actor UpdateFeed {
  private struct Reply: Decodable {
    let time: RemoteClock.Reading
    /// How many updates came before the first of these.
    let skipped: Int
    let updates: [StoreUpdate]
  }

  private static let retryPause: Duration = .milliseconds(500)

  private let device: RemoteDevice
  private let receive: @Sendable (StoreUpdate) -> Void
  private var connection: String?
  private var received = 0
  private var serverTime: Int64?
  private var isClosed = false

  init(device: RemoteDevice, receive: @escaping @Sendable (StoreUpdate) -> Void) {
    self.device = device
    self.receive = receive
  }

  /// Hands over what is waiting now.
  func catchUp() async throws { try await fetch(waiting: false) }

  /// Hands over updates as they come, until the task is cancelled.
  func follow() async {
    while !Task.isCancelled {
      do {
        try await fetch(waiting: true)
      } catch {
        try? await Task.sleep(for: Self.retryPause)
      }
    }
  }

  func close() async {
    isClosed = true
    guard let id = connection.take() else { return }
    let _: Bool? = try? await device.call("disconnect", query: ["connection": id])
  }

  private func fetch(waiting: Bool) async throws {
    if connection == nil { try await connect() }
    guard let id = connection else { return }
    var query = ["connection": id, "received": String(received)]
    query["now"] = waiting ? serverTime.map(String.init) : nil
    guard let reply = try await device.call("updates", query: query) as Reply? else {
      // The server has restarted. A new connection begins with all that is unfinished.
      if connection == id { connection = nil }
      return try await fetch(waiting: false)
    }
    guard connection == id else { return }
    for update in reply.updates.dropFirst(max(0, received - reply.skipped)) { receive(update) }
    received = max(received, reply.skipped + reply.updates.count)
    serverTime = Int64(exactly: reply.time.now)
    device.store.remoteClock.follow(reply.time)
  }

  private func connect() async throws {
    guard !isClosed else { return }
    let id: String = try await device.call("connect")
    if connection == nil, !isClosed { (connection, received) = (id, 0) }
  }
}
