import Synchronization

/// A record of who posted what, who received it, and what delegates answered.
///
/// ```swift
/// let trace = EventTrace()
/// center.trace = trace
/// center.post(Favorited(id: 7))
/// print(trace.diagram())
/// ```
///
/// Several centers may share one trace. It holds text only, so it keeps no event or object alive.
public final class EventTrace: Sendable, CustomStringConvertible {
  private struct State {
    var entries = Queue<Entry>()
    var omittedCount = 0
    var lastNumber = 0
  }

  private static let liveCount = Atomic(0)

  /// Whether the process has a trace at all, which is much cheaper to ask than what is being traced.
  @usableFromInline
  static var isAnyAlive: Bool { liveCount.load(ordering: .relaxed) > 0 }

  private let limit: Int
  private let state = Locked(State())

  /// Creates an empty trace that keeps the latest `limit` entries.
  public init(limit: Int = 10_000) {
    self.limit = limit
    Self.liveCount.add(1, ordering: .relaxed)
  }

  deinit { Self.liveCount.subtract(1, ordering: .relaxed) }

  /// What has happened, oldest first.
  public var entries: [Entry] { state.withLock { $0.entries }.elements }

  /// How many old entries have made way for newer ones.
  public var omittedCount: Int { state.withLock { $0.omittedCount } }

  /// A sequence diagram in plain text, at most `width` characters wide. The least width is 40.
  ///
  /// Every character counts as one column. With more participants than fit, it goes on in a new
  /// diagram below.
  public func diagram(width: Int = 80) -> String {
    let state = state.withLock { $0 }
    let omitted = state.omittedCount > 0 ? ["(\(state.omittedCount) earlier entries omitted)"] : []
    let sections = TextDiagram.sections(of: state.entries.elements, width: max(40, width))
    return (omitted + sections).joined(separator: "\n\n")
  }

  /// A sequence diagram in Mermaid's language, which GitHub draws in Markdown.
  public func mermaid() -> String { MermaidDiagram(entries).text }

  /// The same as ``diagram(width:)``.
  public var description: String { diagram() }

  /// Forgets the entries. Numbering goes on, so that no number has two meanings.
  public func removeAll() {
    state.withLock { $0 = State(lastNumber: $0.lastNumber) }
  }

  /// Starts the record of an event or a delegate call that is being sent from this thread.
  func message(_ label: String, from sender: AnyObject?, at site: CallSite, payload: Any? = nil)
    -> TracedMessage
  {
    let running = TraceCause.current?.call
    let cause = running?.message.trace === self ? running : nil
    // Code in the file of the running handler is taken to be that observer's.
    let observer = cause?.site.file == site.file ? cause?.receiver : nil
    return TracedMessage(
      trace: self, number: nextNumber(), label: label,
      sender: sender.map(typeName(of:)) ?? observer ?? site.participant, site: site,
      cause: cause?.message.number, payload: payload.flatMap(PayloadText.describing))
  }

  func nextNumber() -> Int {
    state.withLock { state in
      state.lastNumber += 1
      return state.lastNumber
    }
  }

  func append(_ entry: Entry) {
    state.withLock { state in
      state.entries.append(entry)
      if state.entries.count > limit {
        _ = state.entries.popFirst()
        state.omittedCount += 1
      }
    }
  }
}
