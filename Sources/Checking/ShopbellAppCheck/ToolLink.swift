import CLaunchHooks
import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellStore

/// A launch's end of its conversation with the tool. Each message from the tool also sets the
/// clock, and may bring updates from the store.
///
/// The lock is for an app that starts threads of its own.
final class ToolLink: @unchecked Sendable {
  /// A C function has no context to find the link in.
  private static let noticing = Locked<ToolLink?>(nil)

  private let socket: MessageSocket
  private let lock = NSRecursiveLock()
  private var notices: Set<String> = []
  private var agreedTime: Date?

  private(set) var conditions: ToLaunch.Conditions = ToLaunch.Conditions()
  var receiveUpdate: @Sendable (StoreUpdate) -> Void = { _ in }

  init(_ socket: MessageSocket) { self.socket = socket }

  /// If the tool has gone, so does the launch.
  func receive() -> ToLaunch.Body {
    guard let message = try? socket.receive(ToLaunch.self) else { _exit(0) }
    message.time.map(Scheduler.shared.moveClock)
    (agreedTime, conditions) = (Scheduler.shared.now, message.conditions ?? conditions)
    message.updates?.forEach(receiveUpdate)
    return message.body
  }

  func exchange(_ body: FromLaunch.Body) -> ToLaunch.Body {
    lock.withLock {
      let now = Scheduler.shared.now
      let message = FromLaunch(body, time: now == agreedTime ? nil : now)
      guard (try? socket.send(message)) != nil else { _exit(0) }
      return receive()
    }
  }

  func notice(_ text: String) {
    if lock.withLock({ notices.insert(text).inserted }) { _ = exchange(.notice(text)) }
  }

  /// Has the tool told of each thing that the app does outside the search's control.
  func noticeWhatEscapes() {
    Self.noticing.exchange(self)
    current_launch_hooks().pointee.did_connect = {
      ToolLink.noticing.withLock { $0 }?
        .notice("The app opened a connection of its own, not through URLSession. It was refused.")
    }
    current_launch_hooks().pointee.did_start_thread = {
      ToolLink.noticing.withLock { $0 }?.notice(
        "The app started a thread, perhaps for a dispatch source. The search neither orders nor "
          + "awaits it, so a fault may be false or may not replay.")
    }
  }

  func reportStuck(_ how: String) -> Never {
    _ = exchange(.stuck(how))
    _exit(0)
  }
}
