import Synchronization

/// A task that is made at one time and started at another.
///
/// Only a task that is made by the poster gets the poster's task-local values. But sending each
/// task to the thread pool would lose their order and wake a thread for each. So this is the task's
/// executor: it keeps the first job until `start` runs it in place, and sends on only later ones.
///
/// Invariants: the first job is enqueued while the task is being made, before anybody can start it.
/// `start` is called exactly once, or the task would leak, and sets `whenFinishedLater` before the
/// task can read it.
final class HeldTask: TaskExecutor, @unchecked Sendable {
  private var firstJob: UnownedJob?
  private var whenFinishedLater: (@Sendable () -> Void)?
  /// Set both by the end of `start` and by the end of the task, so the second knows that it is.
  private let hasOneEnded = Atomic(false)

  /// Makes the task. The executor does not keep it, because it keeps the executor.
  func makeTask(_ operation: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Task(executorPreference: self) {
      await operation()
      if self.hasOneEnded.exchange(true, ordering: .acquiringAndReleasing) {
        self.whenFinishedLater?()
      }
    }
  }

  /// Runs the task on this thread until it first suspends, and returns whether it has finished. If
  /// not, it will call `whenFinishedLater`.
  func start(whenFinishedLater: @escaping @Sendable () -> Void) -> Bool {
    self.whenFinishedLater = whenFinishedLater
    firstJob?.runSynchronously(on: asUnownedTaskExecutor())
    return hasOneEnded.exchange(true, ordering: .acquiringAndReleasing)
  }

  func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    guard firstJob != nil else {
      firstJob = job
      return
    }
    PendingWork.runnable.begin()
    Task.detached(priority: TaskPriority(job.priority)) {
      job.runSynchronously(on: self.asUnownedTaskExecutor())
      PendingWork.runnable.end()
    }
  }
}
