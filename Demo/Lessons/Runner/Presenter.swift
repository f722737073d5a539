import CommandLineKit
import Foundation
import ShopbellEvents

/// Shows a lesson: its code, what that code prints, and the diagram traced from the same run.
@MainActor struct Presenter {
  nonisolated static let options: [Option] = [
    .flag("step", "Wait for Return before each run, to let a class predict it"),
    .flag("mermaid", "Write the diagrams in Mermaid's language"),
  ]

  let call: Invocation
  private var output: Output { call.output }

  func present(_ lessons: [Lesson]) async throws {
    for (index, lesson) in lessons.enumerated() {
      if index > 0 { pause(until: "go on") }
      output.heading("Lesson \(lesson.number): \(lesson.title)", rule: "=")
      say(lesson.opening)
      if !lesson.terms.isEmpty { output.line() }
      for term in lesson.terms { say("\(term.word): \(term.meaning)", label: "* ") }
      for (index, slide) in lesson.slides.enumerated() {
        index > 0 ? pause(until: "go on") : output.line()
        try await present(slide)
      }
      output.line()
      say(lesson.moral)
      output.line()
      output.line("Your turn:  edit \(lesson.exercise.name)")
      output.line("Then run:   swift run lessons check \(lesson.number)")
    }
  }

  private func present(_ slide: Slide) async throws {
    output.heading(slide.file.name)
    // The code's own indentation keeps it clear of the number.
    for (number, text) in try slide.file.body() {
      output.line((number < 10 ? " " : "") + "\(number)\(text)")
    }
    output.line()
    output.heading("Question")
    say(slide.question.text)
    for (letter, text) in slide.question.choices { say(text, label: "  \(letter.rawValue). ") }
    pause(until: "run it")

    output.heading("Output")
    let trace = EventTrace()
    let center = EventCenter()
    center.trace = trace
    // Slides use the ordinary `print`, whose buffer is not the same as that of `output`.
    output.flush()
    try await slide.run(center)
    fflush(nil)

    if !trace.entries.isEmpty {
      output.line()
      output.heading("Trace")
      output.line(call.has("mermaid") ? trace.mermaid() : trace.diagram(width: Output.columns))
    }
    output.line()
    say("The answer is \(slide.question.answer.rawValue). \(slide.question.reason)")
  }

  private func say(_ prose: String, label: String = "") {
    output.paragraph(prose.replacing("`", with: ""), label: label)
  }

  /// Leaves a gap, and with `--step` waits in it.
  private func pause(until action: String) {
    if call.has("step") {
      output.write("(Press Return to \(action).)")
      output.flush()
      _ = readLine()
    }
    output.line()
  }
}
