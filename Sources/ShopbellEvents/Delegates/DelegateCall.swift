/// Makes one call to delegates, and records it if the center has a trace.
struct DelegateCall {
  private let traced: TracedMessage?

  init(_ name: String, center: EventCenter?, site: CallSite) {
    traced = center?.trace?.message(name, from: nil, at: site)
  }

  func tell<Delegate>(_ delegate: Delegate, _ body: (Delegate) throws -> Void) rethrows {
    traced?.record(.told, receiver: typeName(of: delegate))
    try body(delegate)
  }

  nonisolated(nonsending) func tell<Delegate>(
    _ delegate: Delegate, _ body: nonisolated(nonsending) (Delegate) async throws -> Void
  ) async rethrows {
    traced?.record(.told, receiver: typeName(of: delegate))
    try await body(delegate)
  }

  func ask<Delegate, Answer>(
    _ delegate: Delegate, _ body: (Delegate) throws -> Answer
  ) rethrows -> Answer {
    traced?.record(.asked, receiver: typeName(of: delegate))
    do {
      return answered(try body(delegate), by: delegate)
    } catch {
      throw failed(error, by: delegate)
    }
  }

  nonisolated(nonsending) func ask<Delegate, Answer>(
    _ delegate: Delegate, _ body: nonisolated(nonsending) (Delegate) async throws -> Answer
  ) async rethrows -> Answer {
    traced?.record(.asked, receiver: typeName(of: delegate))
    do {
      return answered(try await body(delegate), by: delegate)
    } catch {
      throw failed(error, by: delegate)
    }
  }

  func noteNoDelegate() { traced?.record(.noDelegate) }

  func noDelegate<Answer>(so fallback: Answer) -> Answer {
    traced?.record(.noDelegate, answer: traceText(ofAnswer: fallback))
    return fallback
  }

  private func answered<Answer>(_ answer: Answer, by delegate: some Any) -> Answer {
    traced?.record(.answered, receiver: typeName(of: delegate), answer: traceText(ofAnswer: answer))
    return answer
  }

  private func failed(_ error: any Error, by delegate: some Any) -> any Error {
    traced?.record(
      .answered, receiver: typeName(of: delegate), answer: "threw \(typeName(of: error))")
    return error
  }
}
