let sections: KeyValuePairs<String, @MainActor () async throws -> any CustomStringConvertible> = [
  "posting": measurePosting, "handlers": measurePostingFromHandlers,
  "senders": measureSendersInTurn,
  "scaling": measureScaling, "observing": measureObserving,
  "streaming": measureStreaming, "heap": measureHeap,
  "state": measureState, "async": measureAsyncHandlers,
]
// Naming sections on the command line runs only those, which suits a profiler.
let wanted = CommandLine.arguments.dropFirst()

print("The least of interleaved batches. Foundation is its typed MainActorMessage.\n")
for (name, measure) in sections where wanted.isEmpty || wanted.contains(name) {
  print(try await measure())
}
