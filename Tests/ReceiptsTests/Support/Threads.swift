import Foundation

/// Runs `work` on threads of its own, since Swift's pool has only one for each core.
func onThreads<Result: Sendable>(
  _ count: Int, _ work: @escaping @Sendable (Int) -> Result
) async -> [Result] {
  let (results, sink) = AsyncStream.makeStream(of: Result.self)
  for index in 0..<count { Thread.detachNewThread { sink.yield(work(index)) } }
  return await results.prefix(count).reduce(into: []) { $0.append($1) }
}
