extension EventCenter {
  /// Returns once this center's observers on actors and its async handlers have dealt with all that
  /// was posted, and with all that they posted in turn.
  ///
  /// It does not wait for a pipeline's timer, nor for a handler that sleeps on a ``SteppedClock``.
  /// It waits for whatever else a handler awaits, `Task.sleep` included, so a handler must not call
  /// it. It cannot see a loop over a stream, or a task that a handler starts and does not await.
  /// Cancelling the task ends the wait.
  public func settle() async {
    await mailboxes.pending.waitUntilIdle()
    guard mailboxes.pending.hasPaused else { return }
    // A handler counts as asleep when one of its tasks is, and another may still have work to do.
    await PendingWork.letRunnableWorkRun()
    await mailboxes.pending.waitUntilIdle()
  }
}
