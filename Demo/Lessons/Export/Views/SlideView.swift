/// A slide's code beside its question. The answer and the run are behind a reveal.
struct SlideView {
  let slide: Slide
  let recording: Recording

  var markup: Markup {
    get throws {
      let question = slide.question
      let subject = try question.subject.map { words -> Markup in
        #" data-subject="\#(try slide.file.line(with: words))""#
      }
      return """
        <section class="screen example" tabindex="-1"\(subject ?? "")>
        <h2>\(slide.title) <small>\(slide.file.url.lastPathComponent)</small></h2>
        \(CodeView(lines: try slide.file.body(), name: slide.file.name).markup)
        <div class="side">
        <div class="question">
        <h3><small>Before it runs</small> \(prose: question.text)</h3>
        \(question.choices.map(choice))
        </div>
        <details class="reveal"><summary>The answer, and the run</summary>
        <p class="reason"><b>The answer is \(question.answer.rawValue).</b> \
        \(prose: question.reason)</p>
        \(try RunView(recording, of: slide).markup)
        </details>
        </div>
        </section>

        """
    }
  }

  private func choice(letter: Question.Letter, text: String) -> Markup {
    """
    <button class="choice\(letter == slide.question.answer ? " right" : "")" aria-pressed="false">\
    <b>\(letter.rawValue)</b> <span>\(prose: text)</span></button>

    """
  }
}
