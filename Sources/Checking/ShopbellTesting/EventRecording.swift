import ShopbellEvents

/// The events that a recorder has heard, and the means to wait for more.
final class EventRecording: Sendable, CustomStringConvertible {
  /// Invariant: off the main actor, a main-actor event is only ever tested for its type.
  struct Item: @unchecked Sendable, CustomStringConvertible {
    let event: Any
    /// A main-actor event is described when it is posted, for a check on any thread to print.
    private let text: String?

    init(_ event: Any) {
      self.event = event
      text = event is any Event ? nil : "\(event)"
    }

    var description: String { text ?? "\(event)" }
  }

  private struct State {
    var items: [Item] = []
    /// Where the next search for each type begins.
    var cursors: [ObjectIdentifier: Int] = [:]
  }

  private struct Appended: Event {}

  private let state = Locked(State())
  private let news = EventCenter()

  var items: [Item] { state.withLock { $0.items } }
  var count: Int { state.withLock { $0.items.count } }

  var description: String {
    let list = items.map { "\n  \($0)" }.joined()
    return "Posted:" + (list.isEmpty ? " nothing" : list)
  }

  func append(_ event: Any) {
    let item = Item(event)
    state.withLock { $0.items.append(item) }
    news.post(Appended())
  }

  func removeAll() { state.exchange(State()) }

  func events<Kind>(of type: Kind.Type) -> [Kind] { items.compactMap { $0.event as? Kind } }

  /// The first match after the last one of this type that was taken.
  func takeNext<Kind>(where predicate: (Kind) -> Bool) -> Kind? {
    let key = ObjectIdentifier(Kind.self)
    let (items, cursor) = state.withLock { ($0.items, $0.cursors[key] ?? 0) }
    for index in items.indices.dropFirst(cursor) {
      guard let event = items[index].event as? Kind, predicate(event) else { continue }
      // The predicate ran unlocked, so another task may have taken this event meanwhile.
      let isTaken = state.withLock { state in
        guard state.cursors[key] ?? 0 <= index else { return true }
        state.cursors[key] = index + 1
        return false
      }
      if !isTaken { return event }
    }
    return nil
  }

  /// Returns once `isDone` is true, the time is up, or the task is cancelled.
  nonisolated(nonsending) func wait(atMost timeout: Duration, until isDone: () -> Bool) async {
    let (appends, inlet) = AsyncStream.makeStream(
      of: Void.self, bufferingPolicy: .bufferingNewest(1))
    let token = news.observe(Appended.self) { _ in inlet.yield() }
    defer { token.cancel() }
    if isDone() { return }
    let timer = Task {
      try await Task.sleep(for: min(max(timeout, .zero), .century))
      inlet.finish()
    }
    defer { timer.cancel() }
    for await _ in appends where isDone() { return }
  }
}
