internal import CEvent
import Foundation
import ShopbellEvents

/// The one thread that runs libevent, as an actor.
///
/// libevent's callbacks and the server's own `async` code take turns on it, so neither needs a
/// lock, and a request that awaits something holds up no other.
@globalActor
package actor EventLoop {
  package static let shared: EventLoop = EventLoop()
  private static let executor: LoopExecutor = LoopExecutor()

  @EventLoop static var base: OpaquePointer? { executor.base }

  package nonisolated var unownedExecutor: UnownedSerialExecutor {
    Self.executor.asUnownedSerialExecutor()
  }
}

private final class LoopExecutor: SerialExecutor, @unchecked Sendable {
  let base: OpaquePointer? = {
    let configuration = event_config_new()
    defer { event_config_free(configuration) }
    // One request changes four times what its socket waits for. Batched, that is two system calls.
    event_config_set_flag(configuration, Int32(EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST.rawValue))
    return event_base_new_with_config(configuration)
  }()

  private let jobs: Locked<[UnownedJob]> = Locked([])
  /// A byte in this pipe wakes the loop, which therefore polls its sockets between two jobs of a
  /// task that yields.
  private var wakePipe: [Int32] = [-1, -1]
  private var thread: pthread_t?

  init() {
    precondition(base != nil && pipe(&wakePipe) == 0, "the process has no file descriptor left")
    for end in wakePipe { evutil_make_socket_closeonexec(end) }
    // Every failure that matters also reaches a caller, in better words.
    event_set_log_callback { _, _ in }
    let wake = event_new(
      base, wakePipe[0], Int16(EV_READ | EV_PERSIST),
      { _, _, executor in LoopExecutor.behind(executor)?.runJobs() },
      Unmanaged.passRetained(self).toOpaque())
    event_add(wake, nil)
    let runner = Thread { [self] in runForever() }
    runner.name = "shopbell.loop"
    runner.stackSize = 8 << 20
    runner.start()
  }

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    let isFirst = jobs.withLock { jobs in
      jobs.append(job)
      return jobs.count == 1
    }
    while isFirst, write(wakePipe[1], "!", 1) < 0, errno == EINTR {}
  }

  func checkIsolated() {
    precondition(thread.map { pthread_equal($0, pthread_self()) != 0 } == true)
  }

  private func runForever() {
    thread = pthread_self()
    // A peer that hangs up must not kill the program that this server is part of.
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
    event_base_dispatch(base)
  }

  private func runJobs() {
    var byte: UInt8 = 0
    guard read(wakePipe[0], &byte, 1) == 1 else { return }
    for job in jobs.withLock({ exchange(&$0, with: []) }) {
      job.runSynchronously(on: asUnownedSerialExecutor())
    }
  }
}

/// An object that libevent hands back to its callbacks as a raw pointer.
protocol CallbackContext: AnyObject {}

extension CallbackContext {
  var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  static func behind(_ pointer: UnsafeMutableRawPointer?) -> Self? {
    pointer.map { Unmanaged<Self>.fromOpaque($0).takeUnretainedValue() }
  }
}

extension LoopExecutor: CallbackContext {}
