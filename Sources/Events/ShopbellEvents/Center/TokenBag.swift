/// Keeps observations alive for as long as it lives, and then ends them.
///
/// ```swift
/// final class Sidebar {
///   private let tokens = TokenBag()
///
///   init(center: EventCenter) {
///     center.observe(Favorited.self) { print($0.id) }.store(in: tokens)
///   }
/// }
/// ```
///
/// Use it in place of an array of tokens, which an optimized build may free before the end of its
/// scope. Any thread may use a bag.
public final class TokenBag: Sendable {
  private struct State {
    var tokens: [EventToken] = []
    var sweepThreshold = TokenBag.leastSweepThreshold
  }

  private static let leastSweepThreshold = 16
  private let state = Locked(State())

  /// Creates an empty bag.
  public init() {}

  deinit { cancelAll() }

  /// Ends every observation in the bag, including those with an owner. The bag can be used again.
  public func cancelAll() {
    for token in state.exchange(State()).tokens { token.cancel() }
  }

  /// Lets go of ended observations each time the bag has doubled, so that it does not fill up.
  fileprivate func add(_ token: EventToken) {
    _ = state.withLock { state -> [EventToken] in
      state.tokens.append(token)
      guard state.tokens.count >= state.sweepThreshold else { return [] }
      let all = state.tokens
      state.tokens = all.filter { !$0.isCancelled }
      state.sweepThreshold = max(Self.leastSweepThreshold, 2 * state.tokens.count)
      return all
    }
  }
}

extension EventToken {
  /// Keeps this token in a bag, which ends the observation when it is freed.
  public func store(in bag: TokenBag) { bag.add(self) }
}
