import CommandLineKit
import ShopbellEvents
import TerminalKit

extension Terminal.Input: Event {}

struct KeyPressed: MainActorEvent {
  let key: Key
  var traceLabel: String { key.name }
}

struct Clicked: MainActorEvent {
  let point: Point
  var traceLabel: String { "Click" }
}

/// The interactive store: the loop from input, through the coordinator, to a display.
@MainActor
final class Session {
  private let shop: Shop
  private let isPlain: Bool
  private let coordinator: Coordinator
  private let display: any Display

  init(shop: Shop, isPlain: Bool, pictures: PictureMode, output: Output) {
    (self.shop, self.isPlain) = (shop, isPlain)
    // No timer fires in plain mode, so that the same keys from a pipe give the same lines.
    let clock: any Clock<Duration> = isPlain ? SteppedClock() : ContinuousClock()
    coordinator = Coordinator(shop: shop, clock: clock)
    display =
      isPlain
      ? PlainDisplay(coordinator, output: output)
      : FullScreenDisplay(coordinator, pictures: pictures, output: output)
  }

  func run() async {
    await shop.catalogLoader.loadOpening()
    // Keys from a pipe would race with the rest of a long catalog.
    if isPlain, shop.catalog.wallpapers.count >= WallpaperCatalog.openingCount {
      _ = try? await shop.catalogLoader.load()
    }
    let watcher = Task { await followOtherRuns() }
    // A center of its own keeps the terminal's chatter out of the trace.
    let terminal = EventCenter()
    let input = terminal.events(of: Terminal.Input.self)
    input.observe(owner: self, on: MainActor.self) { $0.handleAtOnce($1) }
    input.observeAsync(owner: self, policy: .inOrder) { await $0.handleInTurn($1) }
    Terminal.start(fullScreen: !isPlain) { terminal.post($0) }
    display.receive(.invalidated)
    for await _ in coordinator.revision.stream(buffering: .newest(1)) {
      display.show()
      if coordinator.hasQuit { break }
    }
    Terminal.restore()
    watcher.cancel()
  }

  /// The mouse is aimed at what is on the screen now, so it cannot wait for slow work.
  private func handleAtOnce(_ input: Terminal.Input) {
    switch input {
    case .key, .closed: return
    case .click where !coordinator.takesInput, .wheel where !coordinator.takesInput: return
    case .click(let point): shop.center.post(Clicked(point: point), from: self)
    case .wheel, .answered, .invalidated: display.receive(input)
    }
    coordinator.changed()
  }

  /// Keys wait for slow work, so that each meets the screen that the customer expects.
  private func handleInTurn(_ input: Terminal.Input) async {
    if case .key(let key) = input {
      await coordinator.waitUntilItTakesInput()
      // News comes first, or a quick typist could answer a payment sheet that never appeared.
      if coordinator.hasNews { display.show() }
      shop.center.post(KeyPressed(key: key), from: self)
      display.show()
    } else if input == .closed {
      await coordinator.waitUntilItTakesInput()
      coordinator.quit()
    }
  }

  /// A command in another terminal can buy or move time, and this screen follows.
  private func followOtherRuns() async {
    var lastFailure: String?
    while (try? await Task.sleep(for: .seconds(1))) != nil {
      // A trace does not tell when it grows, and some entries change nothing else on the screen.
      if coordinator.trace.isOpen { coordinator.changed() }
      guard !coordinator.isBusy else { continue }
      do {
        try await shop.catchUp()
        lastFailure = nil
      } catch {
        if lastFailure != "\(error)" { coordinator.announce("\(error)") }
        lastFailure = "\(error)"
      }
    }
  }
}
