import ShopbellEvents

/// The result of the lowest seed that has one. Several seeds are tried at once, and yet the answer
/// is that of trying them in turn.
func firstResult<Value: Sendable>(
  among seeds: Range<Int>, atOnce: Int, _ attempt: @escaping @Sendable (Int) async throws -> Value?
) async throws -> (seed: Int, result: Value)? {
  let untried = Locked(seeds)
  let outcomes = await withTaskGroup(of: (seed: Int, outcome: Result<Value, any Error>)?.self) {
    group in
    for _ in 0..<min(max(atOnce, 1), 64) {
      group.addTask {
        // Every seed below one that ends the search has been taken already, and is seen through.
        defer { untried.withLock { $0 = 0..<0 } }
        while let seed = untried.withLock({ $0.popFirst() }) {
          do {
            if let value = try await attempt(seed) { return (seed, .success(value)) }
          } catch {
            return (seed, .failure(error))
          }
        }
        return nil
      }
    }
    return await group.compactMap { $0 }.reduce(into: []) { $0.append($1) }
  }
  return try outcomes.min { $0.seed < $1.seed }.map { ($0.seed, try $0.outcome.get()) }
}
