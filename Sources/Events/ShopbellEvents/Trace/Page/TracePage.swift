extension EventTrace {
  /// A web page that steps through the trace with the arrow keys, and shows each step's cause,
  /// payload and call sites. It is one file, and loads nothing.
  ///
  /// ```swift
  /// try trace.html(title: "Checkout").write(toFile: "trace.html", atomically: true, encoding: .utf8)
  /// ```
  ///
  /// Home and End go to the first and the last step, E to the next error, and D to the next value
  /// that was not delivered. An address that ends in `#12` opens it at the twelfth step.
  public func html(title: String = "Trace") -> String {
    TracePage(title: title, entries: entries, omittedCount: omittedCount).text
  }
}

/// Writes a trace as a web page.
///
/// Users' text enters the page in one place, as JSON, and the script adds it only as text.
struct TracePage {
  let title: String
  let entries: [EventTrace.Entry]
  let omittedCount: Int

  var text: String {
    """
    <!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="\(Self.policy)">
    <title>Trace</title>
    <link rel="icon" href="data:,">
    <style>
    \(Self.style)
    </style>
    </head>
    <body>
    \(Self.markup)
    <script type="application/json" id="trace">\(data.text)</script>
    <script type="module">
    \(Self.script)
    </script>
    </body>
    </html>

    """
  }

  private var data: EmbeddedJSON {
    .object([
      "title": .string(title.printable), "omitted": .number(omittedCount),
      "steps": .array(entries.filter(\.isDrawn).map(Self.step)),
    ])
  }

  private static func step(_ entry: EventTrace.Entry) -> EmbeddedJSON {
    func line(_ text: String?) -> EmbeddedJSON? { text.map { .string($0.printable) } }
    return .object([
      "number": .number(entry.number), "cause": entry.cause.map(EmbeddedJSON.number),
      "kind": line(entry.kind.description), "shape": line(entry.shape.rawValue),
      "tone": line(entry.tone?.rawValue), "heading": line(entry.heading),
      "remark": line(entry.remark), "answer": line(entry.shape == .reply ? entry.answer : nil),
      "sender": line(entry.sender),
      "site": entry.site.line == 0 ? nil : line(entry.site.description),
      "receiver": line(entry.receiver), "receiverSite": line(entry.receiverSite?.description),
      "payload": entry.payload.map(EmbeddedJSON.string),
    ])
  }

  private static let policy: String =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"

  private static let markup: String = """
    <header>
      <h1 id="title"></h1>
      <p id="omitted" class="quiet"></p>
      <button id="nextError" class="error" title="Next error (E)"></button>
      <button id="nextLoss" class="loss" title="Next step that was dropped or unheard (D)"></button>
    </header>
    <main id="diagram" aria-label="Sequence diagram">
      <div id="names"></div>
      <div id="rows"></div>
    </main>
    <aside id="details" aria-live="polite"><noscript>This page needs JavaScript.</noscript></aside>
    <nav>
      <button id="previous" title="Left arrow">&larr; Back</button>
      <input id="slider" type="range" min="1" aria-label="Step">
      <span id="position"></span>
      <button id="next" title="Right arrow">Next &rarr;</button>
    </nav>
    """
}
