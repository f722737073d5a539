// The interface for custom executors is experimental, so all use of it is in this file.
@_spi(ExperimentalCustomExecutors) @_spi(ExperimentalScheduling) import _Concurrency

/// Hands every task, actor and sleep to the ``Scheduler``.
enum Executors: ExecutorFactory {
  static let mainExecutor: any MainExecutor = Main()
  static let defaultExecutor: any TaskExecutor = Pool()

  static func install() { _createExecutors(factory: Self.self) }

  private final class Main: MainExecutor, ScheduledExecutor {
    var lane: Scheduler.Lane { .main }

    func run(_ job: UnownedJob) { job.runSynchronously(on: asUnownedSerialExecutor()) }
    func enqueue(_ job: consuming ExecutorJob) { schedule(UnownedJob(job)) }

    // There is one thread, so nothing is ever on the wrong one.
    func checkIsolated() {}
    func isIsolatingCurrentContext() -> Bool? { true }

    func run() {}
    func stop() {}
  }

  private final class Pool: TaskExecutor, ScheduledExecutor {
    var lane: Scheduler.Lane { .pool }

    func run(_ job: UnownedJob) { job.runSynchronously(on: asUnownedTaskExecutor()) }
    func enqueue(_ job: consuming ExecutorJob) { schedule(UnownedJob(job)) }
  }
}

private protocol ScheduledExecutor: SchedulingExecutor {
  var lane: Scheduler.Lane { get }
  func run(_ job: UnownedJob)
}

extension ScheduledExecutor {
  func schedule(_ job: UnownedJob) { Scheduler.shared.add(to: lane) { self.run(job) } }

  func enqueue<C: Clock>(
    _ job: consuming ExecutorJob, after delay: C.Duration, tolerance: C.Duration?, clock: C
  ) {
    let (job, seconds) = (UnownedJob(job), (delay as? Duration ?? .zero) / .seconds(1))
    Scheduler.shared.add(to: lane, after: seconds) { self.run(job) }
  }

  func enqueue<C: Clock>(
    _ job: consuming ExecutorJob, at instant: C.Instant, tolerance: C.Duration?, clock: C
  ) {
    enqueue(job, after: clock.now.duration(to: instant), tolerance: tolerance, clock: clock)
  }
}
