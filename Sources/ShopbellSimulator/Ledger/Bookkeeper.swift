/// Keeps the state and its ledger in step: a change is in both, or in neither.
struct Bookkeeper {
  var state: StoreState
  private let ledger: (any Ledger)?
  private var revision: Int64 = 0

  init(state: StoreState, ledger: (any Ledger)?) {
    self.state = state
    self.ledger = ledger
  }

  /// Runs `body` on the latest state, and commits or undoes all that it did.
  ///
  /// Even a failure can come with announcements, about what other processes have done.
  mutating func transact<Value>(_ body: (inout StoreState) throws -> Value)
    -> (result: Result<Value, any Error>, announcements: Announcements)
  {
    var announcements = Announcements()
    do {
      let value = try ledger.map { try run(body, in: $0, &announcements) } ?? body(&state)
      announcements += state.commit()
      return (.success(value), announcements)
    } catch {
      state.rollBack()
      return (.failure(error), announcements)
    }
  }

  private mutating func run<Value>(
    _ body: (inout StoreState) throws -> Value, in ledger: any Ledger,
    _ announcements: inout Announcements
  ) throws -> Value {
    var result: Result<Value, any Error> = .failure(
      ActionError(.damagedLedger, "the ledger did not run the change"))
    let known = revision
    revision = try ledger.update(since: known) { news in
      if !news.isEmpty {
        try state.absorb(news)
        announcements = state.commit()
      }
      // A refusal must not escape the ledger, or the revision that was just read would be lost.
      result = Result { try body(&state) }
      if case .failure = result { return [] }
      return try state.changedRecords(includingStore: known == 0 && news.isEmpty)
    }
    return try result.get()
  }
}
