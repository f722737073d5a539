import ShopbellEvents
import TerminalKit

struct KeyPressed: MainActorEvent {
  let key: Key
  var traceLabel: String { key.name }
}

struct Clicked: MainActorEvent {
  let point: Point
  var traceLabel: String { "Click" }
}

/// Posts what the customer does, so that each act meets the screen that they expect.
@MainActor
final class InputQueue {
  private let coordinator: Coordinator
  private var waiting: [Terminal.Input] = []

  init(coordinator: Coordinator) {
    self.coordinator = coordinator
  }

  /// Returns false to leave the input to the display.
  ///
  /// Keys wait for slow work. The mouse is aimed at what is on the screen now, so it cannot wait.
  func take(_ input: Terminal.Input) -> Bool {
    let isIdle = waiting.isEmpty && coordinator.takesInput
    switch input {
    case .key, .closed: waiting.append(input)
    case .click(let point): if isIdle { center.post(Clicked(point: point), from: self) }
    case .wheel: return !isIdle
    case .answered, .invalidated: return false
    }
    return true
  }

  /// Posts the oldest waiting key, and returns whether it could. News must be shown first, or a
  /// quick typist could answer a payment sheet that never appeared.
  func step() -> Bool {
    guard !waiting.isEmpty, coordinator.takesInput, !coordinator.hasNews else { return false }
    if case .key(let key) = waiting.removeFirst() {
      center.post(KeyPressed(key: key), from: self)
    } else {
      coordinator.quit()
    }
    return true
  }

  private var center: EventCenter { coordinator.context.shop.center }
}
