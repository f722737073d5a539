import ShopbellEvents
import ShopbellStore

struct DeviceKey: Hashable {
  let customer: CustomerKey
  let device: Int
}

/// One payment queue's link to a device. It is the sender of that queue's updates.
final class DeviceConnection: Sendable {}

/// The store has news for the queue at the end of a connection.
struct StoreUpdatePushed: Event {
  let update: StoreUpdate
}
