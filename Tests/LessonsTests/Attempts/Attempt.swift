/// What a student might hand in: mostly, a solution with some of its text replaced.
struct Attempt {
  let lesson: Int
  let story: String
  /// Words from a goal that it must miss, or nil if it is right.
  let missedGoal: String?
  let text: () throws -> String

  static func right(_ lesson: Int, _ story: String, _ edits: KeyValuePairs<String, String>) -> Self
  {
    Attempt(lesson: lesson, story: story, missedGoal: nil) {
      try Student.solution(lesson, editing: edits)
    }
  }

  static func wrong(
    _ lesson: Int, _ story: String, misses goal: String, _ edits: KeyValuePairs<String, String>
  ) -> Self {
    Attempt(lesson: lesson, story: story, missedGoal: goal) {
      try Student.solution(lesson, editing: edits)
    }
  }

  static func starter(_ lesson: Int, misses goal: String) -> Self {
    Attempt(lesson: lesson, story: "is the starter", missedGoal: goal) {
      try Student.starter(lesson)
    }
  }
}
