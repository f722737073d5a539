import CommandLineKit
import TextKit

extension Command {
  static let export: Command = Command(
    name: "export", summary: "Write the course as web pages that work offline.",
    operands: [.required("DIR", "The folder for the pages. It is made if it is missing")],
    examples: ["lessons export course"],
    details: "It replaces the pages of an earlier export, and no other file."
  ) { call in
    let names = [Page.indexName] + course.map(Page.name(of:))
    let folder = try ExportFolder(path: call.operand("DIR"), for: names)
    for lesson in course { try folder.write(await Page(lesson, in: course)) }
    try folder.write(Page(index: course))
    let start = folder.url.appending(path: Page.indexName).path
    call.output.line("Wrote \(names.count) pages. Open \(start.terminalSafe) in a browser.")
    return .done
  }
}
