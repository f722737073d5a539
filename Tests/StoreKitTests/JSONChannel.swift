import ShopbellStoreKit
import ShopbellTesting
import TestSupport

/// Passes every message through JSON, in both directions, as a pipe to another process would.
struct JSONChannel: DeviceChannel {
  /// The name of each query and request, as the store's side decoded it.
  let names = Log<String>()
  private let base: SimulatedDeviceChannel

  init(to device: SimulatedDevice) {
    base = SimulatedDeviceChannel(device: device, backend: device)
  }

  func connect(
    _ receive: @escaping @Sendable (StoreUpdate) -> Void
  ) async throws(PaymentError) -> CancelToken {
    do { return try await base.connect { receive(viaJSON($0)) } } catch { throw viaJSON(error) }
  }

  func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply {
    do { return viaJSON(try base.ask(noted(viaJSON(query)))) } catch { throw viaJSON(error) }
  }

  func send(
    _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws(PaymentError) -> DeviceReply {
    do {
      let reply = try await base.send(noted(viaJSON(request))) {
        viaJSON(shouldContinue(viaJSON($0)))
      }
      return viaJSON(reply)
    } catch {
      throw viaJSON(error)
    }
  }

  private func noted<Message>(_ message: Message) -> Message {
    names.append(String("\(message)".prefix { $0 != "(" }))
    return message
  }
}

private func viaJSON<Message: Codable>(_ message: Message) -> Message {
  try! JSONDecoder().decode(Message.self, from: JSONEncoder().encode(message))
}
