import StandInFoundation
import Testing

private final class Listener: NSObject {
  private(set) var heard: [String] = []

  func hear(_ notification: Notification) { heard.append(notification.name.rawValue) }

  func listen(to name: String?, from sender: Any? = nil, on center: NotificationCenter) {
    center.addObserver(
      self, selector: Selector("hear", Self.hear), name: name.map { Notification.Name($0) },
      object: sender)
  }
}

struct SelectorTests {
  private let center = NotificationCenter()

  private func post(_ names: String..., from sender: Any? = nil) {
    for name in names { center.post(name: Notification.Name(name), object: sender) }
  }

  @Test func anObserverHearsOnlyItsNameAndSender() {
    let (listener, sender) = (Listener(), NSObject())
    listener.listen(to: "a", from: sender, on: center)
    post("a", "b", from: sender)
    post("a", from: NSObject())
    #expect(listener.heard == ["a"])
  }

  @Test func removingOneNameLeavesOtherNamesAndObservers() {
    let (first, second) = (Listener(), Listener())
    for name in ["a", "b"] { first.listen(to: name, on: center) }
    second.listen(to: "a", on: center)
    center.removeObservations(of: first, name: Notification.Name("a"))
    post("a", "b")
    #expect(first.heard == ["b"])
    #expect(second.heard == ["a"])
  }

  @Test func theCenterDoesNotKeepAnObserverAlive() {
    var listener: Listener? = Listener()
    weak let watched = listener
    listener?.listen(to: "a", on: center)
    listener = nil
    post("a")
    #expect(watched == nil)
  }
}
