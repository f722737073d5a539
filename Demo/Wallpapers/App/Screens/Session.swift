import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellStore
import TerminalKit

/// One sitting at the interactive store: the loop from input, through the coordinator, to a display.
@MainActor
struct Session {
  private enum Message {
    case input(Terminal.Input)
    case changed
  }

  let shop: Shop
  let isPlain: Bool
  let output: Output

  func run() async {
    let (messages, inbox) = AsyncStream<Message>.makeStream()
    let changed: @Sendable () -> Void = { inbox.yield(.changed) }
    let depth = ColorDepth(environment: ProcessInfo.processInfo.environment)
    let previews = PreviewLoader(depth: depth, center: shop.center, loaded: changed)
    let coordinator = Coordinator(shop: shop, previews: previews, changed: changed)
    var display: any Display =
      isPlain ? PlainDisplay(output: output) : FullScreenDisplay(output: output, depth: depth)
    func show() { display.show(coordinator, news: coordinator.takeNews()) }
    await shop.catalogLoader.loadOpening()
    let watcher = Task { await followOtherRuns(coordinator) }

    Terminal.start(fullScreen: !isPlain) { inbox.yield(.input($0)) }
    show()
    for await message in messages {
      switch message {
      case .input(.invalidated):
        display.invalidate()
        show()
      case .input(let input):
        coordinator.receive(input)
      case .changed:
        show()
      }
      while coordinator.step() { show() }
      if coordinator.hasQuit { break }
    }
    Terminal.restore()
    watcher.cancel()
  }

  /// A command in another terminal can buy or move time, and this screen follows.
  private func followOtherRuns(_ coordinator: Coordinator) async {
    var lastFailure: String?
    while (try? await Task.sleep(for: .seconds(1))) != nil {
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
