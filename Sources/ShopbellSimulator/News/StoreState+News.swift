import Foundation
import ShopbellStore

/// A notification's type and subtype.
struct Notice {
  let type: NotificationType
  let subtype: NotificationSubtype?

  init(_ type: NotificationType, _ subtype: NotificationSubtype? = nil) {
    self.type = type
    self.subtype = subtype
  }
}

/// How rules tell what they did.
extension StoreState {
  /// Adds a timeline entry that sends no notification.
  mutating func note(_ summary: String, about customer: CustomerKey? = nil) {
    var entry = TimelineEntry(date: now, customer: customer.map(name), summary: summary)
    if let customer {
      let stamp = max(now.wireMilliseconds, customers[customer].lastChange + 1)
      customers[customer].lastChange = stamp
      entry.currency = storefront(of: customer).currency
      entry.access = access(of: customer)
    }
    outbox.entries.append(entry)
  }

  /// Adds a timeline entry about a transaction, with its notification.
  mutating func announce(
    _ notice: Notice, _ summary: String, transaction key: TransactionKey, charged: Money = .zero,
    refunded: Money = .zero, requestReason: ConsumptionRequestReason? = nil
  ) {
    let owner = transactions[key].owner
    note(summary, about: owner)
    let currency = storefront(code: transactions[key].storefront).currency
    setMoney(charged: charged, refunded: refunded, currency: currency)

    var content = ServerNotification.Content(bundleId: bundleId, environment: environment)
    (content.appAppleId, content.bundleVersion) = (Self.appAppleId, "1")
    content.signedTransactionInfo = signed(transaction: key)
    content.consumptionRequestReason = requestReason
    if let subscription = transactions[key].subscription {
      content.signedRenewalInfo = signed(renewalOf: subscription)
      content.status = subscriptions[subscription].state
      tell(owner, .renewalInfo(subscription))
    }
    attach(notice, about: owner) { $0.data = content }
  }

  /// Announces a change in a subscription, which family members' copies then follow.
  mutating func announce(
    _ notice: Notice, _ summary: String, subscription key: SubscriptionKey, charged: Money = .zero,
    refunded: Money = .zero
  ) {
    let latest = subscriptions[key].latest
    announce(notice, summary, transaction: latest, charged: charged, refunded: refunded)
    for member in customers[subscriptions[key].owner].family {
      share(subscription: key, with: member, following: notice, summary)
    }
  }

  /// Gives the latest timeline entry a notification.
  mutating func attach(
    _ notice: Notice, about customer: CustomerKey?, fill: (inout ServerNotification) -> Void
  ) {
    var payload = ServerNotification(
      notificationType: notice.type, subtype: notice.subtype, notificationUUID: nextUUID(),
      signedDate: customer.map(signedDate) ?? now)
    fill(&payload)
    outbox.entries[outbox.entries.count - 1].notification = IssuedNotification(
      date: now, customer: customer.map(name), signed: Signed(payload, signer: signer))
  }

  mutating func tell(_ customer: CustomerKey, _ change: Outbox.Change) {
    if !connections.isEmpty && customers[customer].hasOwnApp {
      outbox.changes.append((customer, change))
    }
  }

  /// A version 4 UUID that depends on the seed and a count alone, so that a replay repeats it.
  mutating func nextUUID() -> String {
    store.notificationCount += 1
    let high = Self.scramble(UInt64(store.seed) << 40 + UInt64(store.notificationCount))
    let bits = UInt128(high & ~0xF000 | 0x4000) << 64 | UInt128(Self.scramble(high) >> 2 | 1 << 63)
    let digits = Array("0123456789abcdef".utf8)
    var text: [UInt8] = []
    text.reserveCapacity(36)
    for place in 0..<32 {
      if place == 8 || place == 12 || place == 16 || place == 20 { text.append(UInt8(ascii: "-")) }
      text.append(digits[Int(truncatingIfNeeded: bits >> (124 - 4 * place)) & 15])
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// SplitMix64's output step, which gives each input a different, unrelated-looking number.
  private static func scramble(_ input: UInt64) -> UInt64 {
    var bits = input &* 0x9E37_79B9_7F4A_7C15
    bits = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ bits >> 27) &* 0x94D0_49BB_1331_11EB
    return bits ^ bits >> 31
  }
}
