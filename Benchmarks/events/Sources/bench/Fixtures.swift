import Foundation
import ShopbellEvents

// The same one-`Int` payload for each contender.

struct Tick: Event { let value: Int }
struct MainTick: MainActorEvent { let value: Int }
struct Message: NotificationCenter.MainActorMessage {
  typealias Subject = Clock
  let value: Int
}
struct Trigger: NotificationCenter.MainActorMessage { typealias Subject = Clock }

/// Wrapping a type in this again and again gives as many event types as are wanted.
struct Wrapped<Inner>: Event {}

final class Clock: Sendable {}

/// What every handler does: read the payload, and write nothing that threads would share.
@inline(__always)
func consume(_ value: Int) { precondition(value >= 0) }

/// Distinct event types, nested no more deeply than the number of bits in `count`.
func eventTypes(count: Int) -> [any Event.Type] {
  func children<E: Event>(of _: E.Type) -> [any Event.Type] {
    [Wrapped<E>.self, Wrapped<E?>.self]
  }
  var types: [any Event.Type] = [Wrapped<Void>.self]
  for parent in 0..<count / 2 { types += children(of: types[parent]) }
  return Array(types.prefix(count))
}

/// A center and the tokens that keep its observers.
struct Ours {
  let center = EventCenter()
  var tokens: [EventToken] = []

  init(observers count: Int, from sender: Clock? = nil) {
    tokens = (0..<count).map { _ in center.observe(Tick.self, from: sender) { consume($0.value) } }
  }
}

/// A center whose observers each have an owner.
struct Owners {
  private struct Reference { weak var owner: Clock? }

  let center = EventCenter()
  private let owners: [Clock]
  private let references: [Reference]

  /// An object's first weak reference moves its counts to a side table, where they cost more.
  init(count: Int, areWeaklyReferenced: Bool) {
    owners = (0..<count).map { _ in Clock() }
    references = areWeaklyReferenced ? owners.map { Reference(owner: $0) } : []
    for owner in owners { center.observe(Tick.self, owner: owner) { consume($1.value) } }
  }
}

/// Foundation's center and the tokens that keep its observers.
@MainActor
struct Theirs {
  let center = NotificationCenter()
  var tokens: [NotificationCenter.ObservationToken] = []

  init(observers count: Int) {
    tokens = (0..<count).map { _ in center.addObserver(for: Message.self) { consume($0.value) } }
  }
}
