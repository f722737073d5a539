import Synchronization

/// Runs async jobs one at a time, in the order they were added.
///
/// An actor would not do: it lets the next job in whenever the current one suspends.
package final class SerialJobQueue: Sendable {
  package typealias Job = @Sendable () async -> Void
  private typealias Waiter = (includesConcurrent: Bool, done: CheckedContinuation<Void, Never>)

  private struct State {
    var jobs: [Job] = []
    var isRunning = false
    var concurrentJobs = 0
    var waiters: [Waiter] = []

    mutating func takeReadyWaiters() -> [Waiter] {
      guard !isRunning else { return [] }
      let isIdle = concurrentJobs == 0
      let isReady = { (waiter: Waiter) in isIdle || !waiter.includesConcurrent }
      defer { waiters.removeAll(where: isReady) }
      return waiters.filter(isReady)
    }
  }

  private let state = Mutex(State())

  package init() {}

  package func add(_ job: @escaping Job) {
    let wasRunning = state.withLock { state in
      state.jobs.append(job)
      return exchange(&state.isRunning, with: true)
    }
    if !wasRunning { Task { await run() } }
  }

  /// Starts a job that may take as long as a customer likes, and so must hold up no other.
  func addConcurrent(_ job: @escaping Job) {
    state.withLock { $0.concurrentJobs += 1 }
    Task {
      await job()
      change { $0.concurrentJobs -= 1 }
    }
  }

  /// Adds a job, and returns its result once it and all that it led to have run.
  package func complete<Value: Sendable>(_ job: @escaping @Sendable () async -> Value) async
    -> Value
  {
    let value = await withCheckedContinuation { continuation in
      add { continuation.resume(returning: await job()) }
    }
    await waitUntilIdle(includingConcurrent: false)
    return value
  }

  func waitUntilIdle(includingConcurrent: Bool) async {
    if state.withLock({ !$0.isRunning && $0.concurrentJobs == 0 }) { return }
    await withCheckedContinuation { continuation in
      change { $0.waiters.append((includingConcurrent, continuation)) }
    }
  }

  private func run() async {
    var batch: [Job] = []
    repeat {
      for job in batch { await job() }
      // Freeing a job may free an app's object, which must not happen under the lock.
      batch = []
      change { state in
        swap(&batch, &state.jobs)
        state.isRunning = !batch.isEmpty
      }
    } while !batch.isEmpty
  }

  private func change(_ body: (inout State) -> Void) {
    let ready = state.withLock { state in
      body(&state)
      return state.takeReadyWaiters()
    }
    for waiter in ready { waiter.done.resume() }
  }
}
