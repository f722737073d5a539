// Exercise 9: State and pipelines
//
// This editor saves at every key, and its word count never moves.
//
// 1. The word count must follow the text.
// 2. Save once the typing has paused for one second by `clock`. Do not save
//    a note that was only opened, nor the same text twice in a row.
// 3. A save can be slow, or fail. Never run two at once.
//
// Check your work with: swift run lessons check 9

import ShopbellEvents

@MainActor final class Editor {
  let text: LiveValue<String>
  let wordCount: DerivedValue<Int>

  init(
    text first: String, center: EventCenter, clock: some Clock<Duration>,
    save: @escaping @MainActor (String) async throws -> Void
  ) {
    text = LiveValue(first, center: center, named: "text")
    wordCount = LiveValue(Self.countWords(in: first)).readOnly
    text.observe(owner: self) { _, text in
      Task { try await save(text) }
    }
  }

  nonisolated static func countWords(in text: String) -> Int {
    text.split(separator: " ").count
  }
}
