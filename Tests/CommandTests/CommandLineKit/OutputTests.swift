import CommandLineKit
import Foundation
import Testing

/// Collects what an `Output` sends.
final class CapturedOutput: @unchecked Sendable {
  private let lock = NSLock()
  private var bytes: [UInt8] = []

  var text: String { lock.withLock { String(decoding: bytes, as: UTF8.self) } }

  func output(isTerminal: Bool = false, capacity: Int = 0) -> Output {
    Output(isTerminal: isTerminal, capacity: capacity) { new in
      self.lock.withLock { self.bytes += new }
    }
  }
}

struct OutputTests {
  private let captured = CapturedOutput()

  @Test func textWaitsForAFlush() {
    let output = captured.output(capacity: 100)
    output.line("a")
    #expect(captured.text == "")
    output.flush()
    #expect(captured.text == "a\n")
  }

  @Test(arguments: [true, false])
  func progressShowsOnlyOnATerminal(isTerminal: Bool) {
    captured.output(isTerminal: isTerminal).showProgress("3 of 9")
    #expect(captured.text.contains("3 of 9") == isTerminal)
  }

  @Test func jsonIsSortedAndSafeForATerminal() throws {
    struct Value: Encodable {
      let z = "a/b\u{1B}\u{9B}\u{202E}é"
      let a = Date(timeIntervalSince1970: 1_801_389_600.1234)
    }
    try captured.output().jsonLine(Value())
    #expect(captured.text == #"{"a":1801389600123,"z":"a/b\u001b\u009b\u202eé"}"# + "\n")
  }

  @Test func controlsAreSpelledOut() {
    #expect("a\r\n\u{7F}\u{9B}\u{2066}ü👩‍💻".terminalSafe == #"a\r\n\u{7F}\u{9B}\u{2066}ü👩‍💻"#)
  }

  @Test func columnsAlignAroundWideCharacters() {
    let table = Table(rows: [["日本", "1"], ["e\u{301}", "20"], ["👩‍💻", "300"]], rightAligned: [1])
    #expect(table.lines == ["日本    1", "e\u{301}      20", "👩‍💻    300"])
  }
}
