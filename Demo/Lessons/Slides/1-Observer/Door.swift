import ShopbellEvents

@MainActor func observerSlide(center: EventCenter) {
  // An event is a value. This kind stays on the main actor, as screens do.
  struct CustomerEntered: MainActorEvent { let name: String }

  @MainActor struct Door {
    let center: EventCenter

    func open(for name: String) {
      center.post(CustomerEntered(name: name))
    }
  }

  // One way to listen: for as long as an owner lives.
  @MainActor final class Clerk {
    init(center: EventCenter) {
      center.observe(CustomerEntered.self, owner: self) { clerk, event in
        clerk.greet(event.name)
      }
    }

    func greet(_ name: String) { print("Clerk: Hello, \(name).") }
  }

  let door = Door(center: center)
  door.open(for: "Alice")  // Nobody listens yet, and that is no error.

  let clerk = Clerk(center: center)
  defer { extendLifetime(clerk) }

  // The other way: until a token is cancelled or dropped.
  let token = center.observe(CustomerEntered.self, named: "Dog") { _ in
    print("Dog: Woof!")
  }
  door.open(for: "Bob")

  token.cancel()
  door.open(for: "Carol")
}
