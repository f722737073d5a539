import ShopbellSimulator

/// Plays scenarios in short steps, so that other requests are answered meanwhile.
///
/// It holds the clock at each moment when a webhook attempt is due, so a handler that calls back
/// finds the store as it was at that moment.
@EventLoop
struct ScenarioRunner {
  /// How many changes one step of an advance may make. With a ledger each takes about 0.5 ms.
  private static let stepLength: Int = 32
  /// How long the event loop may be kept from its sockets.
  private static let turnLength: Duration = .milliseconds(5)

  let store: ServedStore
  let sender: WebhookSender

  /// With a transcript, it plays for a request, and stops at that transcript's limit.
  func play(_ scenario: Scenario, transcript: Transcript? = nil) async throws {
    // What is owed before a wipe is not worth sending, or waiting for.
    if scenario.steps.first?.action.kind.isWipe != true {
      await sender.letBackgroundFinish()
      try await sender.deliverDue(transcript: transcript)
    }
    var turnStart = ContinuousClock.now
    for step in scenario.steps {
      var (run, isDone) = (ActionRun(step.action, in: store.simulator), false)
      defer { if !isDone { run.abandon() } }
      while !isDone {
        guard !sender.isStopped else { return }
        try Task.checkCancellation()
        let pace = ActionRun.Pace(
          stepLength: Self.stepLength, pause: store.notifications.nextAttempt,
          pausesAtEachInstant: sender.destination != nil, entryLimit: transcript?.changesLeft)
        isDone = try step.namingLine {
          try transcript?.record { try run.step(pace) } ?? run.step(pace)
        }
        if !run.isWithinInstant { try await sender.deliverDue(transcript: transcript) }
        guard turnStart.duration(to: .now) > Self.turnLength else { continue }
        // A new connection takes several turns of the loop to accept, read and answer.
        for _ in 0..<6 { await Task.yield() }
        turnStart = .now
      }
    }
  }
}
