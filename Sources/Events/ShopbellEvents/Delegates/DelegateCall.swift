/// Makes one call to delegates, and records it if the center has a trace.
struct DelegateCall {
  private let traced: TracedMessage?

  init(_ name: String, center: EventCenter?, site: CallSite, input: @autoclosure () -> Any? = nil) {
    traced = center?.trace?.message(name, from: nil, at: site, payload: input())
  }

  func tell<Delegate>(_ delegate: Delegate, _ body: (Delegate) throws -> Void) rethrows {
    traced?.record(.told, receiver: typeName(of: delegate))
    do { try body(delegate) } catch { throw failed(error, whenTelling: delegate) }
  }

  nonisolated(nonsending) func tell<Delegate>(
    _ delegate: Delegate, _ body: nonisolated(nonsending) (Delegate) async throws -> Void
  ) async rethrows {
    traced?.record(.told, receiver: typeName(of: delegate))
    do { try await body(delegate) } catch { throw failed(error, whenTelling: delegate) }
  }

  func ask<Delegate, Answer>(
    _ delegate: Delegate, _ body: (Delegate) throws -> Answer
  ) rethrows -> Answer {
    traced?.record(.asked, receiver: typeName(of: delegate))
    do {
      return answered(try body(delegate), by: delegate)
    } catch {
      throw failed(error, whenAsking: delegate)
    }
  }

  nonisolated(nonsending) func ask<Delegate, Answer>(
    _ delegate: Delegate, _ body: nonisolated(nonsending) (Delegate) async throws -> Answer
  ) async rethrows -> Answer {
    traced?.record(.asked, receiver: typeName(of: delegate))
    do {
      return answered(try await body(delegate), by: delegate)
    } catch {
      throw failed(error, whenAsking: delegate)
    }
  }

  func noteNoDelegate() { traced?.record(.noDelegate) }

  func noDelegate<Answer>(so fallback: Answer) -> Answer {
    traced?.record(.noDelegate, answer: traceText(ofAnswer: fallback))
    return fallback
  }

  private func answered<Answer>(_ answer: Answer, by delegate: some Any) -> Answer {
    traced?.record(.success(answer), from: typeName(of: delegate), at: nil)
    return answer
  }

  private func failed(_ error: any Error, whenAsking delegate: some Any) -> any Error {
    traced?.record(Result<Never, _>.failure(error), from: typeName(of: delegate), at: nil)
    return error
  }

  private func failed(_ error: any Error, whenTelling delegate: some Any) -> any Error {
    traced?.record(.failed, receiver: typeName(of: delegate), answer: typeName(of: error))
    return error
  }
}
