import Foundation
import StandInCombine
import Testing

private struct Declined: Error {}

/// Writes down what a publisher sends, with "|" for its end and "x" for a failure.
private final class Record {
  private var words: [String] = []
  private var token: AnyCancellable?

  init(_ publisher: some Publisher) {
    token = publisher.sink { [unowned self] in
      if case .finished = $0 { words.append("|") } else { words.append("x") }
    } receiveValue: { [unowned self] in
      words.append("\($0)")
    }
  }

  var text: String { words.joined(separator: " ") }
}

private final class SteppedScheduler: Scheduler {
  private var now = 0.0
  private var jobs: [(time: Double, action: () -> Void)] = []

  func schedule(_ action: @escaping () -> Void) { schedule(after: 0, action) }

  func schedule(after delay: SchedulerTime.Stride, _ action: @escaping () -> Void) {
    jobs.append((now + delay.timeInterval, action))
    jobs.sort { $0.time < $1.time }
  }

  func advance(to time: Double) {
    while let job = jobs.first, job.time <= time {
      now = jobs.removeFirst().time
      job.action()
    }
    now = time
  }
}

struct CombineTests {
  private let left = PassthroughSubject<Int, Never>()
  private let right = PassthroughSubject<Int, Never>()
  private let clock = SteppedScheduler()

  @Test func aSendFromASubscriberIsDeliveredBeforeItReturns() {
    var seen: [Int] = []
    let token = left.sink { value in
      if value == 1 { left.send(2) }
      seen.append(value)
    }
    left.send(1)
    token.cancel()
    #expect(seen == [2, 1])
  }

  @Test func aDroppedSubscriptionEnds() {
    _ = left.sink { Issue.record("Got \($0)") }
    left.send(1)
  }

  @Test func anEndedSubjectGivesOnlyItsEnding() {
    let subject = CurrentValueSubject<Int, Declined>(1)
    let early = Record(subject)
    subject.value = 2
    subject.send(completion: .failure(Declined()))
    subject.send(3)
    #expect(early.text == "1 2 x")
    #expect(Record(subject).text == "x")
    #expect(subject.value == 2)
  }

  @Test func operatorsOnValues() {
    let numbers = [1, 1, 2, 3, 1].publisher
    #expect(Record(numbers.removeDuplicates().map { $0 * 2 }).text == "2 4 6 2 |")
    #expect(Record(numbers.filter { $0 > 1 }.scan(10, +)).text == "12 15 |")
    #expect(Record(numbers.drop { $0 < 2 }.prepend(0)).text == "0 2 3 1 |")
    #expect(Record(numbers.prefix { $0 < 3 }.collect()).text == "[1, 1, 2] |")
    #expect(Record(numbers.reduce(0, +)).text == "8 |")
    #expect(Record((1...).publisher.first { $0 > 4 }).text == "5 |")
  }

  @Test func operatorsOnFailures() {
    var attempts = 0
    let failing = Deferred {
      attempts += 1
      return [1, 2, 3].publisher.tryMap { if $0 == 2 { throw Declined() } else { $0 } }
    }
    #expect(Record(failing.retry(2)).text == "1 1 1 x")
    #expect(attempts == 3)
    #expect(Record(failing.replaceError(with: 0)).text == "1 0 |")
  }

  @Test func joinedPublishersEndWhenAllHave() {
    let latest = Record(Publishers.CombineLatest(left, right))
    let merged = Record(left.merge(with: right))
    left.send(1)
    left.send(2)
    right.send(3)
    left.send(completion: .finished)
    right.send(4)
    right.send(completion: .finished)
    #expect(latest.text == "(2, 3) (2, 4) |")
    #expect(merged.text == "1 2 3 4 |")
  }

  @Test func switchingDropsTheEarlierPublisher() {
    let record = Record([left, right].publisher.switchToLatest())
    left.send(1)
    right.send(2)
    right.send(completion: .finished)
    #expect(record.text == "2 |")
  }

  @Test func aSharedPublisherIsSubscribedToOnce() {
    var calls = 0
    let shared = left.handleEvents(receiveOutput: { _ in calls += 1 }).share()
    var records = [Record(shared), Record(shared)]
    left.send(1)
    #expect(records.map(\.text) == ["1", "1"])
    records = []
    left.send(2)
    #expect(calls == 1)
  }

  @Test func aFutureStartsAtOnceAndKeepsItsFirstResult() async throws {
    var promise: Future<Int, Declined>.Promise?
    let future = Future<Int, Declined> { promise = $0 }
    let fulfil = try #require(promise)
    let early = Record(future)
    fulfil(.success(1))
    fulfil(.failure(Declined()))
    #expect(early.text == "1 |" && Record(future).text == "1 |")
    #expect(try await future.value == 1)
  }

  @Test func receivingIsLaterAndStopsAtCancellation() {
    let record = Record(Just(1).receive(on: clock))
    _ = Just(2).receive(on: clock).sink { Issue.record("Got \($0)") }
    #expect(record.text == "")
    clock.advance(to: 0)
    #expect(record.text == "1 |")
  }

  @Test func operatorsOnTime() {
    let debounced = Record(left.debounce(for: 2, scheduler: clock))
    let throttled = Record(left.throttle(for: .seconds(2.5), scheduler: clock, latest: true))
    let limited = Record(left.timeout(.seconds(3), scheduler: clock))
    for time in [0, 1, 2, 9] {
      clock.advance(to: Double(time))
      left.send(time)
      clock.advance(to: Double(time))
    }
    #expect(debounced.text == "2")
    #expect(throttled.text == "0 2 9")
    #expect(limited.text == "0 1 2 |")
  }

  @Test func notificationsArePublishedByName() {
    let (center, name) = (NotificationCenter(), Notification.Name("bought"))
    let record = Record(center.publisher(for: name).map(\.name.rawValue))
    center.post(name: Notification.Name("other"), object: nil)
    center.post(name: name, object: nil)
    #expect(record.text == "bought")
  }

  @Test func aTimerRepeats() async {
    let timer = Timer.publish(every: 0, on: .main, in: .common).autoconnect()
    #expect(await timer.prefix(3).values.reduce(0) { count, _ in count + 1 } == 3)
  }
}
