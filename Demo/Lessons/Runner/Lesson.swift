import CommandLineKit
import ShopbellEvents

/// One step of the course. In all of its prose, backticks mark a name from the code.
struct Lesson: Sendable {
  let number: Int
  let title: String
  /// The problem that the lesson solves, said before the code.
  let opening: String
  /// What a teacher would say at the board. The pages carry it for a reader who has no teacher.
  let ideas: [Idea]
  let structure: Structure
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

/// One point, and a few sentences that explain it.
struct Idea: Sendable {
  let heading: String
  let text: String

  init(_ heading: String, _ text: String) {
    self.heading = heading
    self.text = text
  }
}

/// A function whose body is shown and then run.
struct Slide: Sendable {
  typealias Body = @MainActor (EventCenter) async throws -> Void

  let title: String
  let file: CourseFile
  let run: Body
  let question: Question

  init(_ title: String, file path: String, run: @escaping Body, question: Question) {
    self.title = title
    file = CourseFile("Slides/\(path)")
    self.run = run
    self.question = question
  }
}

/// What to predict from a slide's code, before it runs.
struct Question: Sendable {
  enum Letter: String, CaseIterable, Sendable {
    case a = "A"
    case b = "B"
    case c = "C"
  }

  let text: String
  let choices: [(letter: Letter, text: String)]
  let answer: Letter
  let reason: String

  init(_ text: String, a: String, b: String, c: String, answer: Letter, because reason: String) {
    self.text = text
    choices = [(.a, a), (.b, b), (.c, c)]
    self.answer = answer
    self.reason = reason
  }
}
