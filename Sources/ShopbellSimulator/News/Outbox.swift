import ShopbellStore

/// What the rules have to tell, held back until their changes are committed.
struct Outbox {
  /// A change that a customer's devices should hear of.
  enum Change: Equatable {
    /// The device that bought it learns of it as the purchase's result instead.
    case newTransaction(TransactionKey, exceptDevice: Int?)
    case revoked(TransactionKey)
    case amended(TransactionKey)
    case renewalInfo(SubscriptionKey)
    case promoted(Payment, device: Int)
    case storefront
    case historyReplaced
    /// The device, or every device, may have missed anything.
    case catchUp(device: Int?)
  }

  var entries: [TimelineEntry] = []
  var changes: [(customer: CustomerKey, change: Change)] = []
}

/// A committed outbox, ready to post.
struct Announcements {
  var entries: [TimelineEntry] = []
  var deliveries: [(connection: DeviceConnection, update: StoreUpdate)] = []

  static func += (first: inout Announcements, second: Announcements) {
    first.entries += second.entries
    first.deliveries += second.deliveries
  }
}

extension StoreState {
  /// Puts amounts on the latest timeline entry.
  mutating func setMoney(charged: Money = .zero, refunded: Money = .zero, currency: String) {
    let latest = outbox.entries.count - 1
    outbox.entries[latest].charged = charged
    outbox.entries[latest].refunded = refunded
    outbox.entries[latest].currency = currency
  }
}
