/// A delegate that turns its calls into a stream.
///
/// Name the calls in an enum, and adopt the delegate protocol by sending them:
///
/// ```swift
/// enum DownloadCall { case progress(Int), finished }
///
/// extension DelegateRelay: DownloadDelegate where Call == DownloadCall {
///   func didProgress(to percent: Int) { send(.progress(percent)) }
///   func didFinish() { send(.finished) }
/// }
/// ```
///
/// Delegates are held weakly, so keep the relay. Its streams end when it is freed.
///
/// Swift lets a type adopt a protocol only once. To serve two enums, have them adopt a protocol of
/// your own, such as `protocol Finishing { static var finished: Self { get } }`, and write
/// `where Call: Finishing`.
public final class DelegateRelay<Call: Sendable>: PipelineSource {
  private enum Signal: Event {
    case call(Call)
    case finished
  }

  private let center = EventCenter()
  /// Shared with the streams that throw, which may outlive the relay.
  private let outcome = Locked<Result<Void, any Error>?>(nil)

  /// Creates a relay with no streams.
  public init() {}

  /// Passes a call to every stream.
  public func send(_ call: Call) { center.post(Signal.call(call)) }

  /// Ends every stream, now and to come, once it has given out the calls that it holds.
  public func finish() { finish(with: .success(())) }

  /// Ends every stream as ``finish()`` does. A ``throwingStream(buffering:)`` then throws `error`.
  ///
  /// Only a relay's first ending counts.
  public func finish(throwing error: any Error) { finish(with: .failure(error)) }

  /// The calls that are made from now on, and then the error that the relay finished with, if any.
  public func throwingStream(buffering: EventBuffering = .unbounded)
    -> some AsyncSequence<Call, any Error> & Sendable
  {
    ThrowingCalls(calls: stream(buffering: buffering), outcome: outcome)
  }

  /// The calls that are made from now on. An error ends them without being thrown.
  public func stream(buffering: EventBuffering = .unbounded) -> EventStream<Call> {
    EventStream(buffering: buffering) { [weak center] inlet in
      center?.observe(Signal.self) { signal in
        switch signal {
        case .call(let call): inlet.send(call)
        case .finished: inlet.finish()
        }
      }
    }
  }

  /// The calls that are made from now on, as a pipeline. It ends when the relay finishes.
  public var pipeline: Pipeline<Call> {
    let signals = center.events(of: Signal.self)
    return Pipeline(center: CenterLink(.default)) { connection, send in
      let branch = connection.branch()
      signals.connect(branch) { signal in
        if case .call(let call) = signal { send(call) } else { branch.cancel() }
      }
    }
  }

  private func finish(with result: Result<Void, any Error>) {
    outcome.withLock { $0 = $0 ?? result }
    center.postSticky(Signal.finished)
  }
}
