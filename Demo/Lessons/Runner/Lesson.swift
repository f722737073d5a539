import CommandLineKit
import ShopbellEvents

/// One step of the course.
struct Lesson: Sendable {
  let number: Int
  let title: String
  /// The problem that the lesson solves, said before the code.
  let opening: String
  let slides: [Slide]
  /// What to see in the diagram, said after it.
  let moral: String

  var exercise: CourseFile { CourseFile("Exercises/Exercise\(number).swift") }
  var check: Check { checks[number - 1] }

  /// The lesson whose number a student typed.
  static func numbered(_ word: String) throws(UsageError) -> Lesson {
    guard let lesson = course.first(where: { $0.number == Int(word) }) else {
      throw UsageError("there is no lesson \(word.quoted); they go from 1 to \(course.count)")
    }
    return lesson
  }
}

/// A function whose body is shown and then run.
struct Slide: Sendable {
  typealias Body = @MainActor (EventCenter) async throws -> Void

  let file: CourseFile
  let run: Body

  init(_ path: String, _ run: @escaping Body) {
    file = CourseFile("Slides/\(path)")
    self.run = run
  }
}
