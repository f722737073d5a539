import CommandLineKit
import ShopbellEvents

/// One step of the course. In all of its prose, backticks mark a name from the code.
struct Lesson: Sendable {
  let number: Int
  let title: String
  /// The problem that the lesson solves, said before the code.
  let opening: String
  /// The words that a newcomer meets here for the first time.
  var terms: [Term] = []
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

/// A word, and what it means in the course.
struct Term: Sendable {
  let word: String
  let meaning: String

  init(_ word: String, _ meaning: String) {
    self.word = word
    self.meaning = meaning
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
  /// Words from the line that causes an arrow, by the arrow's number, where the trace cannot tell.
  let causes: [Int: String]
  let question: Question

  init(
    _ title: String, file path: String, run: @escaping Body, causes: [Int: String] = [:],
    question: Question
  ) {
    self.title = title
    file = CourseFile("Slides/\(path)")
    self.run = run
    self.causes = causes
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
  /// Words from the first line that is needed to answer, if the end of the code is not enough.
  let subject: String?
  let choices: [(letter: Letter, text: String)]
  let answer: Letter
  let reason: String

  init(
    _ text: String, about subject: String? = nil, a: String, b: String, c: String, answer: Letter,
    because reason: String
  ) {
    self.text = text
    self.subject = subject
    choices = [(.a, a), (.b, b), (.c, c)]
    self.answer = answer
    self.reason = reason
  }
}
