// Solution 9: State and pipelines
//
// A derived value stores nothing, so it cannot go stale. Duplicates are
// removed after the pause, where a slip and its undoing have cancelled out.

import ShopbellEvents

@MainActor final class Editor {
  let text: LiveValue<String>
  let wordCount: DerivedValue<Int>

  init(
    text first: String, center: EventCenter, clock: some Clock<Duration>,
    save: @escaping @MainActor (String) async throws -> Void
  ) {
    text = LiveValue(first, center: center, named: "text")
    wordCount = text.map(Self.countWords)
    text.dropFirst()
      .debounce(for: .seconds(1), clock: clock)
      .removeDuplicates()
      .observeAsync(owner: self) { _, text in try await save(text) }
  }

  nonisolated static func countWords(in text: String) -> Int {
    text.split(separator: " ").count
  }
}
