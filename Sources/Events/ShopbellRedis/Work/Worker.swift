import Foundation
import ShopbellEvents
import TextKit

/// A member of a group at work.
///
/// It holds one entry at a time, so when its process dies, the attempt counts against that entry
/// alone. Its own thread renews the lease, so a busy pool of tasks cannot lose it.
struct Worker<E: Event & Decodable>: Part {
  let member: Member
  let link: Link
  let center: EventCenter
  let options: RedisOptions
  let handler: @Sendable (E, String) async throws -> Void
  private let running = Locked<HandlerCall?>(nil)

  /// How often it renews its lease, or looks for one that has run out.
  private var interval: Duration { min(member.lease / 4, .milliseconds(500)) }
  private var group: String { "group \(member.group.quoted)" }

  func start() {
    link.run {
      defer { leave() }
      var reportedGap = 0
      while !link.isStopped {
        let offer = try link.retrying { connection throws(RedisError) in
          try connection.take(for: member, reportedGap: reportedGap, waiting: interval)
        }
        reportedGap = 0
        switch offer {
        case .entry(let entry, let attempt):
          try work(on: entry, attempt: attempt)
        case .trimmed(let id):
          report(.gap, "entry \(id) was trimmed before \(group) had finished it")
          try acknowledge(id)
        case .gap(let count, let end):
          report(.gap, "up to \(count) of the entries were trimmed before \(group) took them")
          reportedGap = end
        case .noGroup:
          report(.reset, "\(group) was deleted, and begins again with the oldest entry")
          try link.retrying { connection throws(RedisError) in try connection.join(member) }
        case .nothing:
          break
        }
      }
    }
  }

  func stop() {
    link.stop()
    running.withLock { $0 }?.cancel()
  }

  func finish(by deadline: ContinuousClock.Instant) async { await link.waitForEnd(until: deadline) }

  private func work(on entry: Entry, attempt: Int) throws(RedisError) {
    let event: E
    do {
      event = try entry.decode(E.self, with: JSONDecoder(), maximumSize: options.maximumEventSize)
    } catch {
      return try bury(entry, .unreadableEntry, because: error.reason)
    }
    guard attempt <= options.maximumAttempts else {
      let reason = "event \(entry.eventID) was not finished by the end of attempt \(attempt - 1)"
      return try bury(entry, .deadLetter, because: reason)
    }

    guard let error = callHandler(with: event, of: entry) else { return try acknowledge(entry.id) }
    // A handler that was cancelled by the closing of its bridge has not failed.
    if link.isStopped { return }
    let reason = "attempt \(attempt) at event \(entry.eventID) threw \(error)"
    if attempt == options.maximumAttempts { return try bury(entry, .deadLetter, because: reason) }
    report(.handlerFailed, "in \(group), \(reason)")
    try release(entry.id, after: .seconds(1 << min(attempt - 1, 20)), because: error)
  }

  /// Keeps the lease for as long as the handler runs, and returns what it threw.
  private func callHandler(with event: E, of entry: Entry) -> (any Error)? {
    center.trace?.recordMessage(event.traceLabel, from: "Redis", to: member.group, payload: event)
    let call = HandlerCall { [id = entry.eventID] in try await handler(event, id) }
    running.exchange(call)
    defer { running.exchange(nil) }
    if link.isStopped { call.cancel() }
    while !call.wait(for: interval) {
      try? link.retrying { connection throws(RedisError) in
        try connection.renew(entry.id, for: member)
      }
    }
    return call.error
  }

  private func acknowledge(_ id: EntryID) throws(RedisError) {
    let call = { (connection: any Connection) throws(RedisError) in
      try connection.acknowledge(id, for: member)
    }
    // Closing may interrupt the first, and finished work should not be done again for that.
    do { try link.retrying(call) } catch { try link.retrying(call) }
    center.trace?.recordMessage("acknowledge", from: member.group, to: "Redis")
  }

  private func release(_ id: EntryID, after delay: Duration, because error: any Error)
    throws(RedisError)
  {
    try link.retrying { connection throws(RedisError) in
      try connection.release(id, for: member, after: delay)
    }
    center.trace?.recordMessage(
      "retry later (threw \(type(of: error)))", from: member.group, to: "Redis")
  }

  /// Gives back an event whose handler was cancelled, or whose taking the closing cut short.
  private func leave() {
    try? link.retrying { connection throws(RedisError) in try connection.leave(member) }
  }

  private func bury(_ entry: Entry, _ code: RedisError.Code, because reason: String)
    throws(RedisError)
  {
    let problem = RedisError(code, reason)
    try link.retrying { connection throws(RedisError) in
      try connection.bury(
        entry, for: member, reason: problem.reason, maximumLength: options.maximumStreamLength)
    }
    center.trace?.recordMessage("dead letter", from: member.group, to: "Redis")
    report(code, "moved to \(member.deadLetterStream.quoted): \(problem.reason)")
  }

  private func report(_ code: RedisError.Code, _ reason: String) {
    options.onProblem(RedisError(code, stream: member.stream, reason))
  }
}
