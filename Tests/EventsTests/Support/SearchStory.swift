import ShopbellEvents

/// A value that is filtered out, and then one that is debounced and makes its handler throw.
func search(on center: EventCenter) async {
  struct Offline: Error {}
  center.onFailure = { _ in }
  let clock = SteppedClock()
  let query = LiveValue("", center: center, named: "query", file: "App/Keyboard.swift")
  let token = query.filter { !$0.isEmpty }.debounce(for: .seconds(1), clock: clock)
    .observeAsync(named: "Search") { _ in throw Offline() }
  for text in ["", "dusk"] { query.value = text }
  await clock.advance(by: .seconds(1))
  await center.settle()
  token.cancel()
}
