import ShopbellEvents

/// Finds the lines of a slide at which an arrow starts and ends.
struct StepLines {
  /// A line, and what it did, as in "Sent by".
  struct End {
    let role: String
    let line: Int
  }

  private let fileName: String
  private let code: [CourseFile.Line]
  private let causes: [Int: Int]
  /// The library sends some arrows. Their cause is the latest line that set anything going.
  private var latest: Int?

  init(of slide: Slide) throws {
    fileName = slide.file.url.lastPathComponent
    code = try slide.file.body()
    causes = try slide.causes.mapValues(slide.file.line(with:))
  }

  /// The entries must come in the order that they happened.
  mutating func ends(of entry: EventTrace.Entry) -> (from: End?, to: End?) {
    if let step = pipelineStep(in: entry) { return (End(role: "Done by", line: step), nil) }
    let own = line(of: entry.site)
    latest = causes[entry.number] ?? own ?? latest
    let isQuestion = entry.shape == .reply || entry.heading.hasSuffix("?")
    let origin = own == nil ? "Sent by the library, after" : isQuestion ? "Asked at" : "Sent by"
    let receiver = entry.receiverSite.flatMap(line(of:)) ?? method(receiving: entry)
    return (
      latest.map { End(role: origin, line: $0) },
      receiver.map { End(role: isQuestion ? "Answered at" : "Addressed to", line: $0) }
    )
  }

  private func line(of site: CallSite) -> Int? {
    site.file.hasSuffix("/" + fileName) ? site.line : nil
  }

  /// A trace places a whole pipeline at its last line, but names the step that acted.
  private func pipelineStep(in entry: EventTrace.Entry) -> Int? {
    guard let step = entry.remark?.firstMatch(of: /\sby (\w+)$/)?.1 else { return nil }
    return code.first { $0.text.contains(".\(step)(") }?.number
  }

  /// A trace knows a delegate or a queue's observer by its type alone, so the method is found by
  /// its name.
  private func method(receiving entry: EventTrace.Entry) -> Int? {
    guard let receiver = entry.receiver,
      code.contains(where: { $0.text.contains("class \(receiver):") })
    else { return nil }
    let name = entry.label.hasPrefix("TransactionsUpdated") ? "paymentQueue" : entry.label
    // A protocol's requirement has the name too, but comes before the method that meets it.
    let methods = code.filter { $0.text.hasPrefix("    func \(name)(") }
    return methods.last?.number
  }
}
