import Foundation
import ShopbellEvents

/// An observer that was added with a selector. The center holds none of its objects.
private struct SelectorObservation: @unchecked Sendable {
  static let all: Locked<[SelectorObservation]> = Locked([])

  weak var center: NotificationCenter?
  weak var observer: AnyObject?
  weak var object: AnyObject?
  let name: Notification.Name?
  let token: any NSObjectProtocol
}

private struct WeakObserver: @unchecked Sendable {
  weak var object: AnyObject?
}

extension NotificationCenter {
  public func addObserver(
    _ observer: Any, selector: Selector, name: Notification.Name?, object: Any?
  ) {
    let target = WeakObserver(object: observer as AnyObject)
    let token = addObserver(forName: name, object: object, queue: nil) { notification in
      if let observer = target.object { selector.send(to: observer, with: notification) }
    }
    let observation = SelectorObservation(
      center: self, observer: target.object, object: object.map { $0 as AnyObject }, name: name,
      token: token)
    SelectorObservation.all.withLock { $0.append(observation) }
  }

  /// What an app's `removeObserver` calls. It takes a token, or an observer with a selector.
  public func removeObservations(
    of observer: Any, name: Notification.Name? = nil, object: Any? = nil
  ) {
    removeObserver(observer, name: name, object: object)
    let (observer, object) = (observer as AnyObject, object.map { $0 as AnyObject })
    let isRemoved = { (entry: SelectorObservation) in
      entry.center === self && (entry.observer == nil || entry.observer === observer)
        && (name == nil || entry.name == name) && (object == nil || entry.object === object)
    }
    let removed = SelectorObservation.all.withLock { all in
      defer { all.removeAll(where: isRemoved) }
      return all.filter(isRemoved)
    }
    for entry in removed { removeObserver(entry.token) }
  }
}
