/// What a student might hand in: a solution with some of its text replaced.
struct Attempt {
  let lesson: Int
  let story: String
  /// Words from a goal that it must miss, or nil if it is right.
  let missedGoal: String?
  let edits: KeyValuePairs<String, String>

  static func right(_ lesson: Int, _ story: String, _ edits: KeyValuePairs<String, String>) -> Self
  {
    Attempt(lesson: lesson, story: story, missedGoal: nil, edits: edits)
  }

  static func wrong(
    _ lesson: Int, _ story: String, misses goal: String, _ edits: KeyValuePairs<String, String>
  ) -> Self {
    Attempt(lesson: lesson, story: story, missedGoal: goal, edits: edits)
  }
}
