import CommandLineKit
import Foundation
import Testing

struct ToolTests {
  private let tool = Tool(
    name: "shop", summary: "A shop.",
    commands: [
      Command(
        name: "save", summary: "Save one.",
        operands: [.required("ID", "Which"), .repeated("MORE", "Others", required: false)],
        options: [
          .value("root", "CERT", "Trust", repeatable: true), .value("size", "N", "Size"),
          .flag("yes", "Agree"),
        ],
        examples: ["shop save dunes"]
      ) { call in
        let size = try call.integer("size", in: 1...9) ?? 0
        let words = [call.operand("ID")] + call.operands("MORE") + call.values("root")
        call.output.write("\(words.joined(separator: ",")) \(size) \(call.value("data") ?? "none")")
        return call.has("yes") ? .done : .no
      },
      Command(name: "fail", summary: "Fail.") { _ in throw CommandError("bad \u{1B}[2J") },
    ],
    commonOptions: [.value("data", "DIR", "Folder")])

  private func run(_ line: String, with tool: Tool? = nil) async -> (
    status: CommandLineKit.ExitStatus, output: String, errors: String
  ) {
    let (output, errors) = (CapturedOutput(), CapturedOutput())
    let status = await (tool ?? self.tool).run(
      line.split(separator: " ").map(String.init), output: output.output(capacity: 1000),
      errors: errors.output())
    return (status, output.text, errors.text)
  }

  @Test(arguments: [
    ("save a", "a 0 none"), ("save - -5 --size=3", "-,-5 3 none"),
    ("--data fail save a --root x --root=y=z", "a,x,y=z 0 fail"),
    ("save --data d -- --help --yes", "--help,--yes 0 d"),
  ])
  func parses(line: String, printed: String) async {
    #expect(await run(line) == (.no, printed, ""))
  }

  @Test(arguments: [
    ("svae", #"unknown command "svae". Did you mean "save"?"#), ("xyz", #"unknown command "xyz""#),
    ("save a --yse", #"unknown option "--yse". Did you mean "--yes"?"#),
    ("--verison", #"unknown option "--verison". Did you mean "--version"?"#),
    ("save", "missing ID"), ("fail now", #"unexpected argument "now""#),
    ("save a --size --yes", "--size needs a value, as in --size N"),
    ("save a --size 1 --size 2", "--size was given more than once"),
    ("save a --size 10", #"--size takes a whole number from 1 to 9, not "10""#),
    ("save a --yes=no", "--yes takes no value"), ("fail", #"bad \u{1B}[2J"#),
  ])
  func explainsAMistake(line: String, message: String) async {
    let result = await run(line)
    #expect(result.status == .badInput)
    #expect(result.output == "")
    #expect(result.errors.hasPrefix("shop: \(message)\n"), "\(result.errors)")
  }

  @Test(arguments: ["help save", "save --help", "save -h", "--help save"])
  func helpsWithACommand(line: String) async {
    let result = await run(line)
    #expect(result.status == .done)
    for part in [
      "Usage: shop save ID [MORE...] [OPTIONS]", "--root CERT...", "--data DIR", "shop save dunes",
    ] {
      #expect(result.output.contains(part))
    }
  }

  @Test func answersWithoutACommand() async {
    let help = await run("--help").output
    #expect(help.contains("  save  Save one.\n"))
    #expect(await run("") == (.badInput, "", help))
    #expect(await run("--version") == (.done, "shop \(Tool.version)\n", ""))

    var tool = tool
    tool.defaultCommand = "save"
    #expect(await run("--yes --data d -- a", with: tool) == (.done, "a 0 d", ""))
  }
}
