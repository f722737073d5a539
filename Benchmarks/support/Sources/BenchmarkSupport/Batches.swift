/// Runs the batches in turn, `rounds` times over, and returns the least figure from each.
///
/// Taking turns exposes every contender to the same noise, and noise only ever adds time.
///
/// ```swift
/// let times = fastest(of: [
///   { Stopwatch.thread.timeEach(of: 1000) { _ in ours() } },
///   { Stopwatch.thread.timeEach(of: 1000) { _ in theirs() } },
/// ])
/// ```
public func fastest<Failure>(
  rounds: Int = 15, of batches: [() throws(Failure) -> Double]
) throws(Failure) -> [Double] {
  var least = batches.map { _ in Double.infinity }
  for _ in 0..<rounds {
    for (index, batch) in batches.enumerated() { least[index] = min(least[index], try batch()) }
  }
  return least
}

/// Like ``fastest(rounds:of:)``, for batches that await.
@MainActor
public func fastest(
  rounds: Int = 15, ofAsync batches: [@MainActor () async throws -> Double]
) async throws -> [Double] {
  var least = batches.map { _ in Double.infinity }
  for _ in 0..<rounds {
    for (index, batch) in batches.enumerated() {
      least[index] = min(least[index], try await batch())
    }
  }
  return least
}
