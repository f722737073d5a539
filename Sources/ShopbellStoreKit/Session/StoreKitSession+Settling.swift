/// Waiting for the app. Limits count turns and not seconds, so a busy machine stretches them.
extension StoreKitSession {
  /// Turns taken at full speed. Each later one naps for a millisecond.
  private static let briskTurns: Int = 20
  private static let turnsForListener: Int = 120
  private static let turnsForErrand: Int = 1500
  private static let turnLimit: Int = 10_000

  /// Returns once every update has been through the body of the app's `for await` loops, and the
  /// tasks that the app began on the main actor or with `Task.detached` have had their turn.
  ///
  /// - Throws: ``StoreKitSessionError`` if a loop never comes back for its next element.
  public func settle() async throws {
    try await settle(awaitingListener: true)
  }

  /// Settles until a condition holds. Use it for work that the session cannot see, such as a
  /// `Task` that the app starts off the main actor.
  ///
  /// - Throws: ``StoreKitSessionError`` if it still does not hold after ten seconds or more.
  public nonisolated(nonsending) func settle(
    until isDone: nonisolated(nonsending) () async throws -> Bool
  ) async throws {
    for turn in 0..<Self.turnLimit {
      try await settle(awaitingListener: false)
      if try await isDone() { return }
      try await Self.giveWay(turn)
    }
    throw StoreKitSessionError("the condition of settle(until:) never held")
  }

  package func settle(awaitingListener: Bool) async throws {
    var lastQuietCount: Int?
    for turn in 0..<Self.turnLimit {
      try await Self.giveWay(turn)
      // A task that lives on without ever listening must not hold up every later wait too.
      if turn == Self.turnsForErrand { errands.abandonAll() }
      let count = errands.callCount
      let isListenerDue =
        awaitingListener && turn < Self.turnsForListener && launch?.transactions.isUnheard == true
      let isQuiet = errands.isIdle && launch?.isBusy != true && !isListenerDue
      if isQuiet && lastQuietCount == count { return try reportStrayCalls() }
      lastQuietCount = isQuiet ? count : nil
    }
    throw StoreKitSessionError(
      "a loop over StoreKit's updates never came back for its next element; "
        + "its body must not wait for the test")
  }

  private static func giveWay(_ turn: Int) async throws {
    if turn >= briskTurns { try await Task.sleep(for: .milliseconds(1)) }
    await Task.yield()
    // The main actor runs jobs in order, so all that were waiting for it have now run.
    await MainActor.run {}
  }
}
