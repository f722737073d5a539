import Foundation
import ShopbellEvents
import TestSupport
import Testing

/// Writes pages from real traces, for Tests/ServerClients/test_trace_page.py to use in Chromium.
@Suite struct TracePageTests {
  struct Said: Event {
    let text: String
    var traceLabel: String { text }
  }

  struct Refusal: Error {}

  static let markup = #"</script><img src=x onerror="document.title=1"><!--<script> \ "Zoë" &lt;"#

  func page(title: String = "Trace", _ story: (EventCenter) throws -> Void) rethrows -> String {
    let (center, trace) = (EventCenter(), EventTrace())
    center.trace = trace
    try story(center)
    return trace.html(title: title)
  }

  func checkout(on center: EventCenter) {
    let (shop, screen, cashier) = (Shop(), Screen(), Cashier { 5 })
    let clerk = WeakDelegate<any Clerk>(center: center)
    clerk.value = cashier
    let first = center.observe(Ping.self, owner: screen, file: "App/Screen.swift", line: 20) {
      screen, _ in
      _ = clerk.ask("price", default: 0, file: "App/Screen.swift") { $0.price() }
      center.post(Pong(value: 5), from: screen)
    }
    let second = center.observe(Pong.self, owner: shop, file: "App/Shop.swift") { _, _ in
      try? clerk.tell("charge", file: "App/Shop.swift") { _ in throw Refusal() }
    }
    center.post(Ping(value: 7), from: shop, file: "App/Shop.swift", line: 9)
    center.post(Said(text: "Closed"), from: shop)
    center.postSticky(Said(text: "Opened"), from: shop)
    // The handlers hold the center, which holds them.
    for token in [first, second] { token.cancel() }
    withExtendedLifetime((shop, screen, cashier)) {}
  }

  func markupEverywhere(on center: EventCenter) {
    let delegate = WeakDelegate<EventCenter>(center: center)
    delegate.value = center
    let token = center.observe(Said.self, named: Self.markup) { _ in
      _ = delegate.ask(Self.markup, default: "") { _ in Self.markup }
    }
    center.post(Said(text: Self.markup), file: "<b>/<i>.swift", line: 1)
    token.cancel()
  }

  func crowd(on center: EventCenter) {
    let tokens = (1...39).map { center.observe(Ping.self, named: "Observer\($0)") { _ in } }
    for value in 1...300 { center.post(Ping(value: value)) }
    withExtendedLifetime(tokens) {}
  }

  @Test func theSameStepsGiveTheSamePage() {
    #expect(page(checkout) == page(checkout))
    #expect(page(checkout) != page(crowd))
  }

  @Test(.enabled(if: Executable.system("chromium") != nil && Executable.system("python3") != nil))
  func inChromium() async throws {
    let folder = try TemporaryFolder()
    try folder.write(page(title: "Checkout", checkout), to: "checkout.html")
    try folder.write(page(title: Self.markup, markupEverywhere), to: "markup.html")
    try folder.write(page(crowd), to: "crowd.html")
    try folder.write(page { _ in }, to: "empty.html")
    let (center, trace) = (EventCenter(), EventTrace())
    center.trace = trace
    await search(on: center)
    try folder.write(trace.html(), to: "search.html")
    let result = try await #require(Executable.system("python3")).run(
      ["-B", "-m", "unittest", "test_trace_page"],
      environment: ["PAGES": folder.path, "MARKUP": Self.markup],
      in: Repository.root.appending(path: "Tests/ServerClients"))
    #expect(result.status == 0, "\(result.errors)")
    withExtendedLifetime(folder) {}
  }
}
