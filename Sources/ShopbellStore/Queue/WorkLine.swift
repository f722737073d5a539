import Synchronization

/// Runs async jobs one at a time, in the order they were added.
///
/// An actor would not do: it lets the next job in whenever the current one suspends.
final class WorkLine: Sendable {
  typealias Job = @Sendable () async -> Void

  private struct Waiter {
    let includesSideJobs: Bool
    let continuation: CheckedContinuation<Void, Never>
  }

  private struct State {
    var jobs: [Job] = []
    var isRunning = false
    var sideJobs = 0
    var waiters: [Waiter] = []

    mutating func takeReadyWaiters() -> [Waiter] {
      guard !isRunning else { return [] }
      let isReady = { [sideJobs] (waiter: Waiter) in sideJobs == 0 || !waiter.includesSideJobs }
      defer { waiters.removeAll(where: isReady) }
      return waiters.filter(isReady)
    }
  }

  private let state = Mutex(State())

  func add(_ job: @escaping Job) {
    let wasRunning = state.withLock { state in
      state.jobs.append(job)
      return exchange(&state.isRunning, with: true)
    }
    if !wasRunning { Task { await run() } }
  }

  /// Starts a job that may take as long as a customer likes, and so must not hold up the line.
  func addBeside(_ job: @escaping Job) {
    state.withLock { $0.sideJobs += 1 }
    Task {
      await job()
      change { $0.sideJobs -= 1 }
    }
  }

  /// Adds a job, and returns its result once it and all that it led to have run.
  func complete<Value: Sendable>(_ job: @escaping @Sendable () async -> Value) async -> Value {
    let value = await withCheckedContinuation { continuation in
      add { continuation.resume(returning: await job()) }
    }
    await waitUntilIdle(includingSideJobs: false)
    return value
  }

  func waitUntilIdle(includingSideJobs: Bool) async {
    if state.withLock({ !$0.isRunning && $0.sideJobs == 0 }) { return }
    await withCheckedContinuation { continuation in
      change {
        $0.waiters.append(Waiter(includesSideJobs: includingSideJobs, continuation: continuation))
      }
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
    for waiter in ready { waiter.continuation.resume() }
  }
}
