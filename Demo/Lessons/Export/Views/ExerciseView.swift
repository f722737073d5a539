/// An exercise: its task, goals and starter, and behind reveals its hints and solution.
struct ExerciseView {
  let lesson: Lesson

  var markup: Markup {
    get throws {
      // The file under Exercises may hold a student's work, so it is never read.
      let starter = try Source(CourseFile("Starters/Exercise\(lesson.number).swift"))
      let solution = try Source(CourseFile("Solutions/Solution\(lesson.number).swift"))
      let hints = lesson.check.hints.enumerated().map { index, hint -> Markup in
        "<details><summary>Hint \(index + 1)</summary><p>\(prose: hint)</p></details>"
      }
      return """
        <section class="screen exercise" tabindex="-1">
        <h2>Your turn <small>Exercise\(lesson.number).swift</small></h2>
        <div class="task">\(starter.task)</div>
        <div class="work">
        \(CodeView(lines: starter.code, name: "The starter").markup)
        \(try appFiles)
        </div>
        <div class="help">
        <h3>It is done when</h3>
        <ul class="goals">\(lesson.check.goals.map(Self.goal))</ul>
        <p>With a checkout, edit <code>\(lesson.exercise.name)</code> and run \
        <code>swift run lessons check \(lesson.number)</code>. With none, write your answer down, \
        and hold it against each goal.</p>
        \(hints)
        </div>
        <details class="solution"><summary>A solution</summary>
        \(solution.task)\(CodeView(lines: solution.code, name: "A solution").markup)
        </details>
        </section>

        """
    }
  }

  /// What a reader who has the `shopbell` tool, and no checkout, needs to run `check-app`.
  private var appFiles: Markup {
    get throws {
      guard lesson.number == searchLesson.number else { return "" }
      let listings = try ["Driver.swift", "Products.storekit"].map { name in
        CodeView(lines: try Source(CourseFile("App/\(name)")).code, name: name).markup
      }
      return """
        <details><summary>To run check-app yourself</summary>
        <p>Save the code above as <code>Shop.swift</code>, and the two files below as \
        <code>Driver.swift</code> and <code>Products.storekit</code>. Then run:</p>
        <pre>shopbell check-app Shop.swift Driver.swift --catalog Products.storekit</pre>
        \(listings)</details>
        """
    }
  }

  private static func goal(_ goal: Goal) -> Markup {
    var scenario: Markup = ""
    if case .scenario(let lines) = goal.method { scenario = "<pre>\(lines)</pre>" }
    return """
      <li><details><summary>\(prose: goal.title)</summary>\(scenario)\
      <p><b>If not:</b> \(prose: goal.hint)</p></details></li>
      """
  }
}

/// An exercise's file, which opens with a comment in paragraphs.
private struct Source {
  private let comment: [String]
  let code: [CourseFile.Line]

  init(_ file: CourseFile) throws {
    let lines = try file.text().numberedLines.dropLast()
    comment = lines.prefix { $0.text.hasPrefix("//") }.map { String($0.text.dropFirst(3)) }
    code = Array(lines.dropFirst(comment.count).drop(while: \.text.isEmpty))
  }

  /// The comment, less its title and the commands, which the page gives in its own words.
  var task: Markup {
    let paragraphs = comment.split(separator: "").dropFirst()
      .filter { !$0.contains { $0.contains("swift run lessons") } }
    return "\(paragraphs.map(Self.markup))"
  }

  private static func markup(of paragraph: ArraySlice<String>) -> Markup {
    let text = paragraph.joined(separator: "\n")
    if text.hasPrefix(" ") {
      return "<pre>\(paragraph.map { "\(CodeView.highlighted($0))\n" as Markup })</pre>"
    }
    guard text.hasPrefix("1. ") else { return "<p>\(prose: text)</p>" }
    let items = "\n\(text)".split(separator: /\n\d+\.\s/)
    return "<ol>\(items.map { "<li>\(prose: String($0))</li>" as Markup })</ol>"
  }
}
