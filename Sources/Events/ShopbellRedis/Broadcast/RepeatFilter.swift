/// Knows an event that has been heard before.
///
/// Redis appends no batch twice. But if it loses its data between a write and the retry, it cannot
/// know that readers had the first copy.
struct RepeatFilter {
  /// It remembers at least this many writers: the latest to have been heard.
  private static let capacity: Int = 10_000

  private var recent: [String: Int] = [:]
  private var older: [String: Int] = [:]

  /// Whether the event is new. A writer's numbers only rise, so the highest tells.
  mutating func admit(_ origin: Origin) -> Bool {
    if let highest = recent[origin.writer] ?? older[origin.writer], origin.number <= highest {
      return false
    }
    recent[origin.writer] = origin.number
    if recent.count >= Self.capacity { older = exchange(&recent, with: [:]) }
    return true
  }
}
