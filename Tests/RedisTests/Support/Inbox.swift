import Foundation
import ShopbellEvents

/// A list that any thread can add to, and that a test can wait on.
final class Inbox<Item: Sendable>: Sendable {
  struct TimedOut: Error { let latest: [Item] }

  private struct State {
    var items: [Item] = []
    var waiters: [AsyncStream<Void>.Continuation] = []
  }

  private let state = Locked(State())

  var items: [Item] { state.withLock { $0.items } }

  func append(_ item: Item) {
    let waiters = state.withLock { state in
      state.items.append(item)
      return state.waiters
    }
    for waiter in waiters { waiter.yield() }
  }

  /// Returns the items once they satisfy `condition`.
  @discardableResult
  func wait(until condition: ([Item]) -> Bool) async throws -> [Item] {
    let (changes, waiter) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    state.withLock { $0.waiters.append(waiter) }
    waiter.yield()
    let timer = Task {
      try await Task.sleep(for: .seconds(240))
      waiter.finish()
    }
    defer { timer.cancel() }
    for await _ in changes {
      let items = items
      if condition(items) { return items }
    }
    throw TimedOut(latest: items.suffix(20))
  }

  @discardableResult
  func wait(count: Int) async throws -> [Item] { try await wait { $0.count >= count } }

  @discardableResult
  func first(where predicate: (Item) -> Bool) async throws -> Item {
    try await wait { $0.contains(where: predicate) }.filter(predicate)[0]
  }
}

extension Inbox where Item: Equatable {
  /// Returns the items once `item` is among them.
  @discardableResult
  func wait(for item: Item) async throws -> [Item] { try await wait { $0.contains(item) } }
}
