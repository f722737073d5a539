import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct ActorTests {
  struct Done: Event {}

  actor Tally {
    var values: [Int] = []
    func add(_ value: Int) { values.append(value) }
  }

  final class Draft { var values: [Int] = [] }
  struct Edited: MainActorEvent { let draft: Draft }

  let center = EventCenter()

  /// Posts 0 to 999, as two types of event in turn, from another thread.
  func postNumbers() {
    Worker {
      for value in stride(from: 0, to: 1000, by: 2) {
        center.post(Ping(value: value))
        center.post(Pong(value: value + 1))
      }
    }.join()
  }

  /// Returns once the main actor has handled everything that was posted before.
  @MainActor func drainMainActor() async {
    await withCheckedContinuation { continuation in
      center.observe(Done.self, owner: center, on: MainActor.self, once: true) { _, _ in
        continuation.resume()
      }
      center.post(Done())
    }
  }

  @Test func anActorGetsEventsOfAllTypesInOrder() async {
    let tally = Tally()
    center.observe(Ping.self, on: tally) { $0.add($1.value) }
    center.observe(Pong.self, on: tally) { $0.add($1.value) }
    postNumbers()
    let values = await withCheckedContinuation { continuation in
      center.observe(Done.self, on: tally) { tally, _ in
        continuation.resume(returning: tally.values)
      }
      center.post(Done())
    }
    #expect(values == Array(0..<1000))
    withExtendedLifetime(tally) {}
  }

  @MainActor @Test func theMainActorGetsEventsOfAllTypesInOrder() async {
    let draft = Draft()
    let tokens = [
      center.observe(Ping.self, on: MainActor.self) { draft.values.append($0.value) },
      center.observe(Pong.self, on: MainActor.self) { draft.values.append($0.value) },
    ]
    postNumbers()
    await drainMainActor()
    #expect(draft.values == Array(0..<1000))
    withExtendedLifetime(tokens) {}
  }

  @MainActor @Test func anEventOnItsWayIsSkippedOnceItsObserverHasEnded() async {
    let draft = Draft()
    let cancelled = center.observe(Ping.self, on: MainActor.self) { _ in draft.values.append(-1) }
    let once = center.observe(Ping.self, on: MainActor.self, once: true) {
      draft.values.append($0.value)
    }
    center.post(Ping(value: 1))
    center.post(Ping(value: 2))
    cancelled.cancelAndWait()
    await drainMainActor()
    #expect(draft.values == [1])
    withExtendedLifetime(once) {}
  }

  @Test func anActorIsHeldWeakly() {
    center.observe(Ping.self, on: Tally()) { $0.add($1.value) }
    #expect(center.observers.isEmpty)
  }

  @MainActor @Test func aMainActorEventCarriesAnyValueAndArrivesAtOnce() {
    let (draft, owner) = (Draft(), Draft())
    let token = center.observe(Edited.self) { $0.draft.values.append(1) }
    center.observe(Edited.self, owner: owner, priority: 1) { $1.draft.values.append(2) }
    let all = center.observeAll { _ in Issue.record("The event is not Sendable") }
    center.post(Edited(draft: draft))
    #expect(draft.values == [2, 1])
    withExtendedLifetime((token, all, owner)) {}
  }
}
