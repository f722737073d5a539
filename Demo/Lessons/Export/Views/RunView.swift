import ShopbellEvents

/// A recording as a sequence diagram, in which each step knows the lines of code behind it.
struct RunView {
  private let steps: [Recording.Step]
  private let lines: StepLines
  private let code: [CourseFile.Line]
  /// The columns, in the order that they first take part.
  private var names: [String] = []

  init(_ recording: Recording, of slide: Slide) throws {
    (steps, lines, code) = (recording.steps, try StepLines(of: slide), try slide.file.body())
    for case .traced(let entry) in steps {
      for name in entry.participants where !names.contains(name) { names.append(name) }
    }
  }

  var markup: Markup {
    var lines = lines
    let rows = steps.map { step -> Markup in
      switch step {
      case .printed(let text, let line): return row(printing: text, at: line)
      case .traced(let entry):
        let ends = lines.ends(of: entry)
        return row(entry, from: ends.from, to: ends.to)
      }
    }
    return """
      <div class="run">
      <div class="diagram" style="--columns:\(max(1, names.count))" tabindex="0" role="group" \
      aria-label="The run, step by step">
      <div class="names" aria-hidden="true">\(names.map(Self.heading))</div>
      <ol>\(rows)</ol>
      </div>
      <div class="stepper">
      <button class="back">&larr; Back</button><span class="position"></span>
      <button class="next primary">Next step &rarr;</button>
      </div>
      <div class="source" aria-live="polite"></div>
      </div>
      """
  }

  /// A narrow column breaks a name between its words.
  private static func heading(_ name: String) -> Markup {
    "<b>\(name.matches(of: /.[^A-Z]*/).map { "\($0.output)<wbr>" as Markup })</b>"
  }

  private func row(printing text: String, at line: Int) -> Markup {
    """
    <li class="step" data-from="\(line)"><samp>\(text)</samp>
    <div class="lines"><p class="spoken">It prints: \(text)</p>\
    \(citation(StepLines.End(role: "Printed by", line: line), style: "from"))</div></li>

    """
  }

  private func row(_ entry: EventTrace.Entry, from: StepLines.End?, to: StepLines.End?) -> Markup {
    let columns = entry.participants.compactMap(names.firstIndex)
    let (sender, receiver) = (columns[0], columns[columns.count - 1])
    let left = entry.shape == .note ? receiver : min(sender, receiver)
    let span = entry.shape == .note ? 0 : abs(receiver - sender)
    let isLeftward = (entry.shape == .reply) != (receiver < sender) && span > 0
    let tone = entry.label == EventCenter.crashLabel ? .error : entry.tone
    return """
      <li class="step \(tone?.rawValue ?? "")" style="--left:\(left);--span:\(span)"\
      \(Self.attribute("data-from", from?.line))\(Self.attribute("data-to", to?.line))>
      <div class="caption"><span>\(Self.caption(of: entry))</span></div>
      <div class="mark \(entry.shape.rawValue)\(isLeftward ? " leftward" : "")" role="img" \
      aria-label="\(Self.route(of: entry))"></div>
      <div class="lines"><p class="spoken">\(Self.caption(of: entry)), \(Self.route(of: entry))</p>\
      \(citation(from, style: "from"))\(citation(to, style: "to"))</div></li>

      """
  }

  private static func caption(of entry: EventTrace.Entry) -> String {
    if entry.shape == .reply { return "answer to \(entry.number): \(entry.answer ?? "")" }
    return entry.title + (entry.remark.map { " (\($0))" } ?? "")
  }

  private static func route(of entry: EventTrace.Entry) -> String {
    guard let receiver = entry.receiver, entry.shape != .note else {
      return "at \(entry.receiver ?? entry.sender)"
    }
    return entry.shape == .reply
      ? "from \(receiver) to \(entry.sender)" : "from \(entry.sender) to \(receiver)"
  }

  /// Tells the script which line of the slide to light.
  private static func attribute(_ name: String, _ line: Int?) -> Markup {
    line.map { #" \#(name)="\#($0)""# } ?? ""
  }

  private func citation(_ end: StepLines.End?, style: String) -> Markup {
    guard let end, let line = code.first(where: { $0.number == end.line }) else { return "" }
    return """
      <p class="\(style)"><b>\(end.role) line \(line.number)</b> \
      <code>\(CodeView.highlighted(line.text))</code></p>
      """
  }
}
