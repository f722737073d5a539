import Foundation
import Observation
import ShopbellEvents
import Testing

@Suite(.timeLimit(.minutes(10))) struct LiveValueTests {
  let log = Log<Int>()

  @Test func anObserverGetsTheCurrentValueAndThenEachChange() {
    let count = LiveValue(1)
    let token = count.observe(handler: log.add)
    count.value = 2
    #expect(
      count.update {
        $0 += 1
        return $0 * 10
      } == 30)
    token.cancel()
    count.value = 4
    #expect(log.values == [1, 2, 3])
  }

  @Test func aChangeFromAHandlerIsReadAtOnceAndDeliveredInOrder() {
    let (count, reads) = (LiveValue(0), Log<Int>())
    let first = count.observe { value in
      guard value == 1 else { return }
      for _ in 0..<2 { count.update { $0 += 1 } }
      reads.add(count.value)
    }
    let second = count.observe(handler: log.add)
    count.value = 1
    #expect(reads.values == [3])
    #expect(log.values == [0, 1, 2, 3])
    withExtendedLifetime((first, second)) {}
  }

  @Test func anUpdateThatThrowsChangesNothing() {
    let count = LiveValue(1)
    let token = count.observe(handler: log.add)
    #expect(throws: Offline.self) {
      try count.update {
        $0 = count.value + 1
        throw Offline()
      }
    }
    count.update { $0 += 10 }
    #expect(log.values == [1, 11])
    token.cancel()
  }

  @Test func changingAValueInsideItsOwnUpdateNamesTheMistake() async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      let count = LiveValue(0)
      count.update { _ in count.value = 1 }
    }
    let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(message.contains("inside its own update"))
  }

  @Test func theDeinitOfAReplacedValueMayChangeTheValue() {
    let slot = LiveValue<OnDeinit?>(nil)
    slot.value = OnDeinit { [log] in slot.update { log.add($0 == nil ? 1 : 0) } }
    slot.value = nil
    #expect(log.values == [1])
  }

  @Test func derivedValuesNeverShowAHalfUpdatedPair() {
    let (base, offset, seen) = (LiveValue(1), LiveValue(0), Log<[Int]>())
    let both = base.map { $0 * 2 }.combineLatest(base.combineLatest(offset).map { $0 + $1 })
    let token = both.observe { seen.add([$0, $1]) }
    base.value = 2
    offset.value = 10
    #expect(seen.values == [[2, 1], [4, 2], [4, 12]])
    #expect(both.value == (4, 12))
    token.cancel()
  }

  @Test func optionalValuesCombine() {
    let (first, second, seen) = (LiveValue<Int?>(nil), LiveValue<Int?>(1), Log<[Int?]>())
    let derived = first.combineLatest(second).observe { seen.add([$0, $1]) }
    let piped = first.pipeline.combineLatest(second).observe { seen.add([$0, $1]) }
    second.value = nil
    #expect(seen.values == [[nil, 1], [nil, 1], [nil, nil], [nil, nil]])
    withExtendedLifetime((derived, piped)) {}
  }

  @Test func freeingAValueEndsItsStreamsAndFreesItsHandlers() async {
    var count: LiveValue? = LiveValue(1)
    let stream = count!.map { -$0 }.stream()
    let token = count!.observe { [captured = OnDeinit { log.add(0) }] _ in captured.touch()
    }
    count!.value = 2
    count = nil
    #expect(await stream.all() == [-1, -2])
    #expect(log.values == [0])
    token.cancel()
  }

  @Test func theHandlersOfFreedOwnersAreSweptWithoutAChange() {
    let count = LiveValue(0)
    for index in 0..<1000 {
      let captured = OnDeinit { [log] in log.add(index) }
      count.observe(owner: Screen()) { _, _ in captured.touch() }
    }
    #expect(log.values.count > 950)
    count.value = 1
    #expect(log.values.count == 1000)
  }

  @Test func cancelAndWaitWaitsForTheHandlerExceptInsideOne() {
    let (count, token) = (LiveValue(0), Shared<EventToken?>(nil))
    let entered = DispatchSemaphore(value: 0)
    token.value = count.observe { [log] value in
      guard value == 1 else { return }
      token.value?.cancelAndWait()
      entered.signal()
      for step in 0..<10_000 { log.add(step) }
    }
    let writer = Worker { count.value = 1 }
    #expect(entered.arrives())
    token.value?.cancelAndWait()
    #expect(log.values.count == 10_000)
    writer.join()
  }

  @Test func observationTracksAReadAndSeesTheNewValue() {
    let count = LiveValue(0)
    let doubled = count.map { $0 * 2 }
    count.value = 1
    for next in [2, 3] {
      withObservationTracking {
        _ = doubled.value
      } onChange: { [log] in
        log.add(count.value)
      }
      count.value = next
    }
    count.value = 4
    #expect(log.values == [2, 3])
  }

  @MainActor @Observable final class Form { var age = 1 }

  @Test @MainActor func anObservablePropertyFeedsAValueUntilItsTokenEnds() async {
    let center = EventCenter()
    let (form, age) = (Form(), LiveValue(0, center: center))
    let token = age.follow { form.age }
    #expect(age.value == 1)
    for next in [2, 3] {
      form.age = next
      await center.settle()
      #expect(age.value == next)
    }
    token.cancel()
    form.age = 4
    await center.settle()
    #expect(age.value == 3)
  }

  @Test @MainActor func aMainActorValueDeliversAtOnceWhatIsNotSendable() {
    final class Draft { var title = "first" }
    final class Editor { var titles: [String] = [] }
    let (draft, editor) = (MainActorValue(Draft()), Editor())
    draft.observe(owner: editor) { editor, draft in editor.titles.append(draft.title) }
    withObservationTracking {
      _ = draft.value
    } onChange: { [log] in
      log.add(1)
    }
    draft.update { $0.title = "second" }
    #expect(editor.titles == ["first", "second"])
    #expect(log.values == [1])
  }

  @Test @MainActor func aMainActorValueStartsPipelines() {
    let count = MainActorValue(1)
    let token = count.pipeline.map { -$0 }.observe(handler: log.add)
    count.value = 2
    #expect(log.values == [-1, -2])
    token.cancel()
  }
}
