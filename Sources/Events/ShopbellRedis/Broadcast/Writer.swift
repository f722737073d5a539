import Foundation
import ShopbellEvents

/// Takes events from any thread without waiting, and appends them to one stream in that order.
final class Writer: Sendable {
  /// A wait for the events that had been posted when it began.
  struct Flush {
    fileprivate let writer: Writer
    fileprivate let number: Int
    fileprivate let drops: Range<Int>

    func wait(until deadline: ContinuousClock.Instant) async throws {
      try await writer.waitForConfirmation(of: number, until: deadline)
      try writer.tell(of: drops)
    }
  }

  private struct State {
    var outbox: Outbox
    var waiters: [UUID: (number: Int, isConfirmed: Signal<Bool>)] = [:]
    var droppedCount = 0
    /// How many of those a flush has thrown for.
    var toldCount = 0
    /// How many were dropped since the buffer filled. It is zero again when the buffer has emptied.
    var overflowCount = 0
    var hasEnded = false
  }

  let name: String = .randomName()
  private let stream: String
  private let link: Link
  private let center: EventCenter
  private let options: RedisOptions
  private let encoder = JSONEncoder()
  private let state: Locked<State>
  private let hasWork = DispatchSemaphore(value: 0)

  init(stream: String, link: Link, center: EventCenter, options: RedisOptions) {
    self.stream = stream
    self.link = link
    self.center = center
    self.options = options
    state = Locked(State(outbox: Outbox(writer: name, maximumSize: options.maximumBufferSize)))
    encoder.outputFormatting = .withoutEscapingSlashes
  }

  func start() {
    link.run { [self] in
      while !link.isStopped {
        guard let batch = state.withLock({ $0.outbox.nextBatch() }) else {
          hasWork.wait()
          continue
        }
        try append(batch)
      }
    }
  }

  func send<E: Encodable>(_ event: E) {
    do {
      let json = try encoder.encode(event)
      guard json.count <= options.maximumEventSize else {
        return drop(
          "\(E.self) has \(json.count) bytes, and the limit is \(options.maximumEventSize)")
      }
      add(json)
    } catch {
      drop("\(E.self) does not encode: \(error)")
    }
  }

  func beginFlush() -> Flush {
    state.withLock {
      Flush(writer: self, number: $0.outbox.addedCount, drops: $0.toldCount..<$0.droppedCount)
    }
  }

  /// Sends what it can in the time left, and reports the rest.
  func finish(by deadline: ContinuousClock.Instant) async {
    try? await waitForConfirmation(of: state.withLock { $0.outbox.addedCount }, until: deadline)
    link.stop()
    hasWork.signal()
    await link.waitForEnd(until: deadline)
    let last = state.withLock { state in
      state.hasEnded = true
      defer { state.overflowCount = 0 }
      return state
    }
    for waiter in last.waiters.values { waiter.isConfirmed.send(false) }
    reportOverflow(count: last.overflowCount)
    let count = last.outbox.addedCount - last.outbox.confirmedCount
    if count > 0 { report("the bridge closed before Redis confirmed \(count) of its events") }
  }

  private func add(_ json: Data) {
    enum Outcome { case first, queued, firstOverflow, overflow, tooLate }
    let outcome: Outcome = state.withLock { state in
      if state.hasEnded { return .tooLate }
      let wasEmpty = state.outbox.isEmpty
      if state.outbox.add(json) { return wasEmpty ? .first : .queued }
      state.droppedCount += 1
      state.overflowCount += 1
      return state.overflowCount == 1 || wasEmpty ? .firstOverflow : .overflow
    }
    switch outcome {
    case .first: hasWork.signal()
    case .firstOverflow:
      report(
        "new events do not fit the buffer of \(options.maximumBufferSize) bytes, and are dropped")
    case .tooLate: drop("the bridge is closed")
    case .queued, .overflow: break
    }
  }

  private func append(_ batch: Batch) throws(RedisError) {
    try link.retrying { connection throws(RedisError) in
      try connection.append(batch, to: stream, maximumLength: options.maximumStreamLength)
    }
    center.trace?.recordMessage(
      "append \(batch.count) to \(stream)", from: "RedisBridge", to: "Redis")
    let (waiters, overflowCount) = state.withLock { state in
      state.outbox.confirmBatch()
      let waiters = state.waiters.values.filter { $0.number <= batch.lastNumber }
      return (waiters, state.outbox.isEmpty ? exchange(&state.overflowCount, with: 0) : 0)
    }
    reportOverflow(count: overflowCount)
    for waiter in waiters { waiter.isConfirmed.send(true) }
  }

  private func waitForConfirmation(of number: Int, until deadline: ContinuousClock.Instant)
    async throws
  {
    let (id, signal) = (UUID(), Signal<Bool>())
    let known: Bool? = state.withLock { state in
      if state.outbox.confirmedCount >= number { return true }
      if state.hasEnded { return false }
      state.waiters[id] = (number, signal)
      return nil
    }
    defer { state.withLock { $0.waiters[id] = nil } }
    guard let isConfirmed = known != nil ? known : await signal.wait(until: deadline) else {
      try Task.checkCancellation()
      let cause = link.fault.map { ": \($0.reason)" } ?? ""
      throw RedisError(
        .timedOut, stream: stream, "Redis did not confirm the events in time\(cause)")
    }
    if !isConfirmed { throw RedisError.closed }
  }

  private func tell(of drops: Range<Int>) throws(RedisError) {
    if drops.isEmpty { return }
    state.withLock { $0.toldCount = max($0.toldCount, drops.upperBound) }
    throw RedisError(
      .dropped, stream: stream,
      "the bridge dropped \(drops.count) of the events, and told onProblem why")
  }

  private func drop(_ reason: String) {
    state.withLock { $0.droppedCount += 1 }
    report("an event was dropped: \(reason)")
  }

  private func reportOverflow(count: Int) {
    if count > 0 { report("the full buffer dropped \(count) of the events") }
  }

  private func report(_ reason: String) {
    options.onProblem(RedisError(.dropped, stream: stream, reason))
  }
}
