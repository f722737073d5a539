import Foundation
import RandomKit
import ShopbellEvents
import Synchronization
import Testing

@Suite struct CancellationTests {
  let center = EventCenter()
  let log = Log<String>()
  let entered = DispatchSemaphore(value: 0)
  let proceed = DispatchSemaphore(value: 0)

  func pause() {
    entered.signal()
    log.add(proceed.arrives() ? "resumed" : "timed out")
  }

  @Test func cancelDoesNotWaitButKeepsTheCapturesOfARunningCall() {
    let token = center.observe(Ping.self) { [capture = OnDeinit { log.add("freed") }] _ in
      pause()
      capture.touch()
    }
    let poster = Worker { center.post(Ping()) }
    #expect(entered.arrives())
    token.cancel()
    log.add("cancelled")
    proceed.signal()
    poster.join()
    #expect(log.values == ["cancelled", "resumed", "freed"])
  }

  @Test func cancelAndWaitOutlastsARunningCall() {
    let token = center.observe(Ping.self) { _ in
      entered.signal()
      while !center.observers.isEmpty { sched_yield() }
      for _ in 0..<100 { sched_yield() }
      log.add("finished")
    }
    let poster = Worker { center.post(Ping()) }
    #expect(entered.arrives())
    token.cancelAndWait()
    log.add("returned")
    poster.join()
    #expect(log.values == ["finished", "returned"])
  }

  @Test func cancelAndWaitIgnoresOtherHandlersOfTheSameEvent() {
    let before = center.observe(Ping.self) { _ in }
    let slow = center.observe(Ping.self) { _ in pause() }
    let after = center.observe(Ping.self) { [capture = OnDeinit { log.add("freed") }] _ in
      capture.touch()
      log.add("called")
    }
    let poster = Worker { center.post(Ping()) }
    #expect(entered.arrives())
    before.cancelAndWait()
    after.cancelAndWait()
    proceed.signal()
    poster.join()
    slow.cancel()
    #expect(log.values == ["freed", "resumed"])
  }

  @Test func handlersThatWaitForEachOtherDoNotDeadlock() {
    let centers = [center, EventCenter()]
    let meetings = (0..<4).map { _ in DispatchSemaphore(value: 0) }
    let tokens = Shared<[EventToken]>([])
    tokens.value = (0..<2).map { side in
      centers[side].observe(Ping.self) { _ in
        meetings[side].signal()
        guard meetings[1 - side].arrives() else { return }
        for token in tokens.value { token.cancelAndWait() }
        meetings[2 + side].signal()
        if meetings[3 - side].arrives() { log.add("done") }
      }
    }
    onThreads(2) { centers[$0].post(Ping()) }
    #expect(log.values == ["done", "done"])
  }

  @Test func noCallOverlapsTheReturnOfCancelAndWaitInAMillionRaces() {
    final class Race: Sendable {
      let closedRound = Atomic(-1)
      let calls = Atomic(0)
      let lateCalls = Atomic(0)
      let isOver = Atomic(false)
    }
    let race = Race()
    let poster = Worker {
      while !race.isOver.load(ordering: .relaxed) { center.post(Ping()) }
    }
    var round = 0
    // On a busy machine the threads may take turns, so go on until they have really met.
    while round < Sanitizer.scaled(1_000_000) || race.calls.load(ordering: .relaxed) < 100 {
      let token = center.observe(Ping.self) { [round] _ in
        race.calls.add(1, ordering: .relaxed)
        if race.closedRound.load(ordering: .sequentiallyConsistent) >= round {
          race.lateCalls.add(1, ordering: .relaxed)
        }
      }
      token.cancelAndWait()
      race.closedRound.store(round, ordering: .sequentiallyConsistent)
      round += 1
    }
    race.isOver.store(true, ordering: .relaxed)
    poster.join()
    let lateCalls = race.lateCalls.load(ordering: .relaxed)
    #expect(lateCalls == 0)
  }

  @Test func onceMeansOnceWhenThreadsRace() {
    let seen = Log<Int>()
    let rounds = 2000
    onThreads(3) { thread in
      for round in 0..<rounds {
        center.observe(Ping.self, owner: seen, once: true) { seen, _ in
          seen.add(thread * rounds + round)
        }
        center.post(Ping())
      }
    }
    #expect(seen.values.sorted() == Array(0..<3 * rounds))
  }

  @Test func everyCaptureIsFreedAfterThreadsPostObserveAndCancelAtRandom() {
    let (made, freed) = (Log<Int>(), Log<Int>())
    let shops = [nil, Shop(), Shop()]
    let slots = (0..<8).map { _ in Shared<EventToken?>(nil) }
    onThreads(4) { thread in
      var random = SplitMix64(seed: UInt64(thread))
      for _ in 0..<4000 {
        let slot = slots.randomElement(using: &random)!
        let shop = shops.randomElement(using: &random)!
        switch Int.random(in: 0..<6, using: &random) {
        case 0, 1:
          made.add(0)
          let capture = OnDeinit { freed.add(0) }
          slot.value = center.observe(Ping.self, from: shop) { ping in
            capture.touch()
            if ping.value == 1 { slot.value = nil }
            if ping.value == 2 { center.post(Pong()) }
          }
        case 2: slot.value?.cancelAndWait()
        default: center.post(Ping(value: .random(in: 0..<8, using: &random)), from: shop)
        }
      }
    }
    for slot in slots { slot.value = nil }
    #expect(freed.values.count == made.values.count)
  }
}
