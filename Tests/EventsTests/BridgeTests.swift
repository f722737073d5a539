import Foundation
import ShopbellEvents
import ShopbellFoundation
import Testing

extension Ping: BridgedEvent {
  static let notificationName = Notification.Name("ping")

  init?(notification: Notification) {
    guard let value = notification.userInfo?["value"] as? Int else { return nil }
    self.init(value: value)
  }

  var userInfo: [AnyHashable: Any] { ["value": value] }
}

@Suite final class BridgeTests: Sendable {
  let center = EventCenter()
  let notifications = NotificationCenter()
  let shop = Shop()
  let events = Log<Int>()
  let notified = Log<Int>()

  init() {
    center.observe(Ping.self, from: shop, owner: events) { $0.add($1.value) }
    _ = notifications.addObserver(forName: Ping.notificationName, object: shop, queue: nil) {
      [notified] in notified.add($0.userInfo?["value"] as? Int ?? -1)
    }
  }

  func bridge(_ directions: NotificationBridge.Directions = .both) -> NotificationBridge {
    NotificationBridge(
      Ping.self, center: center, notifications: notifications, directions: directions)
  }

  func notify(_ value: Any) {
    notifications.post(name: Ping.notificationName, object: shop, userInfo: ["value": value])
  }

  @Test(arguments: [
    (NotificationBridge.Directions.both, [1, 2], [1, 2]), (.toEvents, [1, 2], [2]),
    (.toNotifications, [1], [1, 2]),
  ])
  func eachSideHearsOnce(directions: NotificationBridge.Directions, new: [Int], old: [Int]) {
    withExtendedLifetime(bridge(directions)) {
      center.post(Ping(value: 1), from: shop)
      notify(2)
    }
    #expect(events.values == new)
    #expect(notified.values == old)
  }

  @Test func thereIsNoEchoWhenThePostIsQueued() {
    center.observe(Pong.self, owner: self) { test, _ in
      test.notify(1)
      test.center.post(Ping(value: 2), from: test.shop)
    }
    withExtendedLifetime(bridge()) { center.post(Pong()) }
    #expect(events.values == [1, 2])
    #expect(notified.values == [1, 2])
  }

  @Test func aReplyToABridgedNotificationIsNoEcho() {
    let observer = notifications.addObserver(
      forName: Ping.notificationName, object: nil, queue: nil
    ) { [unowned self] in
      if $0.userInfo?["value"] as? Int == 1 { notify(2) }
    }
    withExtendedLifetime(bridge()) { center.post(Ping(value: 1), from: shop) }
    notifications.removeObserver(observer)
    #expect(events.values == [1, 2])
  }

  @Test func aTimeoutNamesItsCauseToFoundation() async {
    let error = await #expect(throws: (any Error).self) {
      try await center.next(Ping.self, timeout: .zero)
    }
    #expect(error?.localizedDescription == "No Ping was posted within 0.0 seconds")
  }

  @Test func nothingCrossesUnreadOrAfterTheBridgeIsDropped() {
    withExtendedLifetime(bridge()) { notify("not a number") }
    notify(1)
    center.post(Ping(value: 2), from: shop)
    #expect(events.values == [2])
    #expect(notified.values == [-1, 1])
  }
}
