import Foundation
import ShopbellEvents

/// A call to make later. As on Apple's systems, it keeps its target alive until then.
private final class DelayedCall: @unchecked Sendable {
  /// Those of `perform(_:with:afterDelay:)` that are neither made nor cancelled.
  static let waiting: Locked<[DelayedCall]> = Locked([])

  let target: AnyObject
  let selector: Selector
  let argument: Any?

  init(target: Any, selector: Selector, argument: Any? = nil) {
    (self.target, self.selector, self.argument) = (target as AnyObject, selector, argument)
  }
}

/// Foundation's own timer has nowhere to keep a `userInfo`.
private final class SelectorTimer: Timer {
  private let call: DelayedCall

  override var userInfo: Any? { call.argument }

  init(_ call: DelayedCall, interval: TimeInterval, repeats: Bool) {
    self.call = call
    super.init(fire: Date() + interval, interval: interval, repeats: repeats) {
      call.selector.send(to: call.target, with: $0)
    }
  }
}

extension Timer {
  @discardableResult
  public static func scheduledTimer(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Any?, repeats: Bool
  ) -> Timer {
    let call = DelayedCall(target: target, selector: selector, argument: userInfo)
    let timer = SelectorTimer(call, interval: timeInterval, repeats: repeats)
    RunLoop.current.add(timer, forMode: .default)
    return timer
  }

  /// An initializer cannot return a subclass, so this form takes no `userInfo`.
  public convenience init(
    timeInterval: TimeInterval, target: Any, selector: Selector, userInfo: Never?, repeats: Bool
  ) {
    let call = DelayedCall(target: target, selector: selector)
    self.init(timeInterval: timeInterval, repeats: repeats) {
      call.selector.send(to: call.target, with: $0)
    }
  }
}

extension NSObject {
  /// Calls the method on the main queue.
  public func perform(_ selector: Selector, with argument: Any?, afterDelay delay: TimeInterval) {
    let call = DelayedCall(target: self, selector: selector, argument: argument)
    DelayedCall.waiting.withLock { $0.append(call) }
    DispatchQueue.main.asyncAfter(deadline: .now() + delay) {
      let due = DelayedCall.waiting.withLock { waiting in
        waiting.firstIndex { $0 === call }.map { waiting.remove(at: $0) }
      }
      if let due { due.selector.send(to: due.target, with: due.argument) }
    }
  }

  public static func cancelPreviousPerformRequests(withTarget target: Any) {
    DelayedCall.waiting.withLock { $0.removeAll { $0.target === target as AnyObject } }
  }

  public static func cancelPreviousPerformRequests(
    withTarget target: Any, selector: Selector, object: Any?
  ) {
    DelayedCall.waiting.withLock { waiting in
      waiting.removeAll {
        $0.target === target as AnyObject && $0.selector == selector
          && $0.argument as? AnyHashable == object as? AnyHashable
      }
    }
  }
}
