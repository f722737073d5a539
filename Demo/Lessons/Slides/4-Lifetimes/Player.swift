import ShopbellEvents

@MainActor func lifetimesSlide(center: EventCenter) {
  struct SongChanged: MainActorEvent {}

  // Too strong: screen -> token -> closure -> screen. None can be freed.
  @MainActor final class LeakyScreen {
    var token: EventToken?
    init(center: EventCenter) {
      token = center.observe(SongChanged.self, named: "LeakyScreen") { _ in
        self.redraw()
      }
    }
    func redraw() { print("LeakyScreen redraws, though it is closed.") }
  }

  // Right: the center holds an owner weakly, and lends it to the closure.
  @MainActor final class TidyScreen {
    init(center: EventCenter) {
      center.observe(SongChanged.self, owner: self) { screen, _ in
        screen.redraw()
      }
    }
    func redraw() { print("TidyScreen redraws.") }
  }

  // Open both screens, and close them at once.
  _ = (LeakyScreen(center: center), TidyScreen(center: center))
  center.post(SongChanged())
  for observer in center.observers { print("Still alive: \(observer)") }

  // Too weak: nobody owns this delegate, so it is freed on the spot.
  final class Jukebox { func shouldRepeat() -> Bool { true } }
  let delegate = WeakDelegate<Jukebox>(center: center)
  delegate.value = Jukebox()
  let repeats = delegate.ask("shouldRepeat", default: false) {
    $0.shouldRepeat()
  }
  print("The jukebox always says true, yet the answer is \(repeats).")
}
