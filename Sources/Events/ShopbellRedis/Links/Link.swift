import Foundation
import ShopbellEvents

/// One thread's connection, which is made again whenever it fails.
final class Link: Sendable {
  private struct State {
    var connection: (any Connection)?
    var isStopped = false
  }

  private let stream: String?
  private let transport: any Transport
  private let health: Health
  private let state = Locked(State())
  private let alarm = DispatchSemaphore(value: 0)
  private let ended = Signal<Void>()

  init(stream: String?, transport: any Transport, health: Health) {
    self.stream = stream
    self.transport = transport
    self.health = health
  }

  var isStopped: Bool { state.withLock { $0.isStopped } }

  /// Why the last call failed, if it did.
  var fault: RedisError? { health.fault(of: self) }

  /// Makes the first call, and does not retry it.
  func open<Value: Sendable>(
    _ call: @escaping @Sendable (any Connection) throws(RedisError) -> Value
  ) async throws -> Value {
    try Task.checkCancellation()
    let outcome = Signal<Result<Value, RedisError>>()
    Thread.startForSockets {
      outcome.send(Result { () throws(RedisError) in try self.attempt(call) })
    }
    guard let result = await outcome.wait() else {
      stop()
      throw CancellationError()
    }
    return try result.get()
  }

  /// Runs `loop` on a thread of its own, and disconnects after it. It throws to end early.
  func run(_ loop: @escaping @Sendable () throws -> Void) {
    Thread.startForSockets {
      try? loop()
      self.disconnect()
      self.ended.send(())
    }
  }

  /// Makes a call until it succeeds. Once the link is stopped, it throws the first failure.
  func retrying<Value>(
    _ call: (any Connection) throws(RedisError) -> Value
  ) throws(RedisError) -> Value {
    var backOff = BackOff()
    while true {
      do {
        let value = try attempt(call)
        if backOff.hasBegun { health.noteRecovery(of: self) }
        return value
      } catch {
        health.note(error, of: self)
        pause(for: backOff.next())
        if isStopped { throw error }
      }
    }
  }

  /// Blocks for a time, or until the link is stopped.
  func pause(for time: Duration) {
    if !isStopped { _ = alarm.wait(for: time) }
  }

  /// Ends the call or the pause that is under way. A later call gets a new connection.
  func stop() {
    let connection = state.withLock { state in
      state.isStopped = true
      return state.connection.take()
    }
    connection?.interrupt()
    alarm.signal()
  }

  func waitForEnd(until deadline: ContinuousClock.Instant) async {
    _ = await ended.wait(until: deadline)
  }

  private func attempt<Value>(
    _ call: (any Connection) throws(RedisError) -> Value
  ) throws(RedisError) -> Value {
    do {
      // Redis may close a connection that is idle, and that is no fault.
      if let connection = state.withLock({ $0.connection }), !connection.hasEnded {
        return try call(connection)
      }
      let connection = try transport.connect()
      state.withLock { $0.connection = connection }
      return try call(connection)
    } catch {
      // Even after a refusal: a new connection signs in again, and may reach a new primary.
      disconnect()
      throw error.code == .unreachable ? error : error.on(stream)
    }
  }

  private func disconnect() { state.withLock { $0.connection.take() }?.interrupt() }
}

/// The pauses between attempts: none at first, and then twice as long each time, up to a limit.
private struct BackOff {
  private var longest: Duration = .zero

  var hasBegun: Bool { longest > .zero }

  /// Each is shortened at random, so that many processes do not all return at one moment.
  mutating func next() -> Duration {
    defer { longest = min(max(longest * 2, .milliseconds(50)), .seconds(2)) }
    return longest * Double.random(in: 0.5...1)
  }
}
