import CommandLineKit
import ShopbellEvents
import TerminalKit

extension Terminal.Input: Event {}

/// The interactive store: the loop from input, through the coordinator, to a display.
@MainActor
final class Session {
  private let shop: Shop
  private let isPlain: Bool
  private let coordinator: Coordinator
  private let input: InputQueue
  private let display: any Display
  private let changes: AsyncStream<Void>

  init(shop: Shop, isPlain: Bool, pictures: PictureMode, output: Output) {
    let (changes, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    (self.shop, self.isPlain, self.changes) = (shop, isPlain, changes)
    // No timer fires in plain mode, so that the same keys from a pipe give the same lines.
    let clock: any Clock<Duration> = isPlain ? SteppedClock() : ContinuousClock()
    coordinator = Coordinator(shop: shop, clock: clock) { wake.yield() }
    input = InputQueue(coordinator: coordinator)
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
    terminal.observe(Terminal.Input.self, owner: self, on: MainActor.self) { $0.receive($1) }
    Terminal.start(fullScreen: !isPlain) { terminal.post($0) }
    display.receive(.invalidated)
    display.show()
    for await _ in changes {
      _ = input.step()
      repeat { display.show() } while input.step()
      if coordinator.hasQuit { break }
    }
    Terminal.restore()
    watcher.cancel()
  }

  private func receive(_ next: Terminal.Input) {
    if !input.take(next) { display.receive(next) }
    coordinator.changed()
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
