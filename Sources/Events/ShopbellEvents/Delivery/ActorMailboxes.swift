/// Runs jobs on actors in the order in which they were sent, which a task for each would not.
final class ActorMailboxes: Sendable {
  typealias Job = @Sendable () -> Void

  /// An actor has an entry exactly while a task, which keeps it alive, is working through its jobs.
  private let jobs = Locked<[ObjectIdentifier: [Job]]>([:])

  /// The actors that have jobs, and whatever else ``EventCenter/settle()`` waits for.
  let pending = PendingWork()

  func send(to actor: any Actor, _ job: @escaping Job) {
    pending.countQueued(1)
    let isIdle = jobs.withLock { jobs in
      defer { jobs[ObjectIdentifier(actor), default: []].append(job) }
      return jobs[ObjectIdentifier(actor)] == nil
    }
    guard isIdle else { return }
    pending.begin()
    PendingWork.runnable.begin()
    // Detached, because the task serves later posters too, and must not carry this one's values.
    Task.detached {
      await self.work(on: actor)
      PendingWork.runnable.end()
      self.pending.end()
    }
  }

  private func work(on actor: isolated any Actor) async {
    while let batch = takeJobs(for: ObjectIdentifier(actor)) {
      for job in batch { job() }
      pending.countQueued(-batch.count)
      await Task.yield()
    }
  }

  private func takeJobs(for actor: ObjectIdentifier) -> [Job]? {
    jobs.withLock { jobs in
      guard let batch = jobs.removeValue(forKey: actor), !batch.isEmpty else { return nil }
      jobs[actor] = []
      return batch
    }
  }
}
