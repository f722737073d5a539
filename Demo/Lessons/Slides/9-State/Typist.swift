import ShopbellEvents

func stateSlide(center: EventCenter) async {
  // State is a value that can be read now, and observed from now on.
  let query = LiveValue("", center: center, named: "query")
  let result = LiveValue("nothing", center: center, named: "result")
  let screen = result.observe(named: "Screen") { found in
    print("Screen: Showing \(found).")
  }

  // A pipeline says which changes matter. Its handler may await.
  let clock = SteppedClock()
  let search = query.dropFirst()
    .debounce(for: .milliseconds(300), clock: clock)
    .removeDuplicates()
    .observeAsync(policy: .latestWins, named: "Search") { text in
      print("Search: Asking the server for \(text).")
      result.update { $0 = "\(text).png" }
    }

  // This clock moves only when it is told to, so nothing really waits.
  func pause(_ milliseconds: Int) async {
    print("\(milliseconds) ms pass.")
    await clock.advance(by: .milliseconds(milliseconds))
    await center.settle()
  }

  query.update { $0 = "du" }
  await pause(100)
  query.update { $0 = "dusk" }
  await pause(300)
  query.update { $0 = "dusky" }  // A slip of the finger,
  await pause(100)
  query.update { $0 = "dusk" }  // and it is put right.
  await pause(300)
  for token in [screen, search] { token.cancel() }
}
