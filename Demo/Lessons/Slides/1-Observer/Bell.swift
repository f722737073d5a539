func plainObserverSlide() {
  // The whole pattern is a list of closures and a loop.
  final class Bell {
    private var listeners: [(String) -> Void] = []

    func listen(_ listener: @escaping (String) -> Void) {
      listeners.append(listener)
    }

    func ring(for customer: String) {
      for listener in listeners { listener(customer) }
    }
  }

  // The bell has never heard of clerks or dogs.
  let bell = Bell()
  bell.listen { customer in print("Clerk: Hello, \(customer).") }
  bell.ring(for: "Alice")

  bell.listen { _ in print("Dog: Woof!") }
  bell.ring(for: "Bob")
}
