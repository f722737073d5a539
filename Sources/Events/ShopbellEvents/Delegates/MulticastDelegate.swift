/// Holds any number of delegates weakly, and calls them in the order in which they were added.
///
/// ```swift
/// let delegates = MulticastDelegate<any DownloadDelegate>()
/// delegates.add(screen)
/// delegates.tell("didFinish") { $0.didFinish() }
/// ```
///
/// Delegates are called on the caller's thread and under no lock, so they may add and remove
/// delegates. One that is removed during a call is skipped, and one that is added starts with the
/// next call. If their type is `Sendable`, so is the list, and any thread may then use it.
public final class MulticastDelegate<Delegate> {
  private let center: EventCenter?
  private let list = DelegateList<Delegate>()

  /// Creates a list with no delegates. Its calls appear in the trace of `center`.
  public init(center: EventCenter? = nil) { self.center = center }

  /// The delegates that are still alive.
  public var values: [Delegate] { Array(list.delegates) }

  /// Adds a delegate, unless it is there already. It must be a class or an actor.
  public func add(_ delegate: Delegate) { list.add(delegate) }

  /// Removes a delegate, if it is there.
  public func remove(_ delegate: Delegate) { list.remove(delegate) }

  /// Calls each delegate. An error ends the round. A trace calls the message by its `name`.
  public func tell(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Void
  ) rethrows {
    _ = try round(name, CallSite(file, line)) { call, delegate in try call.tell(delegate, body) }
  }

  /// Calls each delegate, and waits for it before calling the next. An error ends the round.
  public nonisolated(nonsending) func tell(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: nonisolated(nonsending) (Delegate) async throws -> Void
  ) async rethrows {
    _ = try await asyncRound(name, CallSite(file, line)) { try await $0.tell($1, body) }
  }

  /// Returns the answer of each delegate. An error ends the round.
  public func ask<Answer>(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: (Delegate) throws -> Answer
  ) rethrows -> [Answer] {
    try round(name, CallSite(file, line)) { call, delegate in try call.ask(delegate, body) }
  }

  /// Awaits the answer of each delegate in turn. An error ends the round.
  public nonisolated(nonsending) func ask<Answer>(
    _ name: String, file: StaticString = #fileID, line: UInt = #line,
    _ body: nonisolated(nonsending) (Delegate) async throws -> Answer
  ) async rethrows -> [Answer] {
    try await asyncRound(name, CallSite(file, line)) { try await $0.ask($1, body) }
  }

  private func round<Answer>(
    _ name: String, _ site: CallSite, _ body: (DelegateCall, Delegate) throws -> Answer
  ) rethrows -> [Answer] {
    let call = DelegateCall(name, center: center, site: site)
    var answers: [Answer] = []
    for delegate in list.delegates { answers.append(try body(call, delegate)) }
    if answers.isEmpty { call.noteNoDelegate() }
    return answers
  }

  private nonisolated(nonsending) func asyncRound<Answer>(
    _ name: String, _ site: CallSite,
    _ body: nonisolated(nonsending) (DelegateCall, Delegate) async throws -> Answer
  ) async rethrows -> [Answer] {
    let call = DelegateCall(name, center: center, site: site)
    var answers: [Answer] = []
    for delegate in list.delegates { answers.append(try await body(call, delegate)) }
    if answers.isEmpty { call.noteNoDelegate() }
    return answers
  }
}

extension MulticastDelegate: Sendable where Delegate: Sendable {}
