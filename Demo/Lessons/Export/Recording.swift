import ShopbellEvents
import Synchronization

/// One run of a slide: what it printed and what was traced, in the order that they happened.
struct Recording {
  enum Step {
    case printed(String, line: Int)
    case traced(EventTrace.Entry)
  }

  fileprivate struct Tape {
    let trace = EventTrace()
    var prints: [(entryCount: Int, step: Step)] = []
  }

  // Not a task-local value, since a slide also prints from tasks that a library started.
  fileprivate static let tape = Mutex<Tape?>(nil)

  let steps: [Step]

  /// Runs the slide. Only one may be recorded at a time.
  @MainActor init(of slide: Slide) async throws {
    let (blank, center) = (Tape(), EventCenter())
    center.trace = blank.trace
    Self.tape.withLock { $0 = blank }
    defer { Self.tape.withLock { $0 = nil } }
    try await slide.run(center)

    let prints = Dictionary(grouping: Self.tape.withLock { $0?.prints } ?? [], by: \.entryCount)
    func printed(after count: Int) -> [Step] { prints[count, default: []].map(\.step) }
    steps =
      printed(after: 0)
      + blank.trace.entries.enumerated().flatMap { index, entry in
        (entry.isDrawn ? [.traced(entry)] : []) + printed(after: index + 1)
      }
  }
}

/// Swift's `print`, except that a recording takes the text, with the line that printed it.
///
/// The compiler prefers this one for a single string, so the slides need no special call.
func print(_ text: String, line: Int = #line) {
  let isRecorded = Recording.tape.withLock { tape in
    guard let count = tape?.trace.entries.count else { return false }
    tape?.prints.append((count, .printed(text, line: line)))
    return true
  }
  if !isRecorded { Swift.print(text) }
}
