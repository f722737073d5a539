import TerminalKit
import Testing

struct TerminalKitTests {
  let style = Style(0xffffff, on: 0x000000)

  func text(of canvas: Canvas) -> String {
    String((0..<canvas.size.width).compactMap { canvas[$0, 0].character })
  }

  @Test func keysDecodeWhereverTheBytesAreSplit() {
    let bytes = Array("a\u{1B}[A\u{1B}OBé\u{1B}[6~\u{1B}[1;5C\u{1B}\u{1B}[Z🔒\r\u{7F}\u{1B}q".utf8)
    for split in 0...bytes.count {
      var decoder = InputDecoder()
      #expect(
        decoder.decode(bytes[..<split]) + decoder.decode(bytes[split...])
          == [
            "a", .up, .down, "é", .pageDown, .escape, .backTab, "🔒", .enter, .backspace, .escape,
            "q",
          ].map(Terminal.Input.key))
    }
  }

  @Test func onlyAPauseMakesEscapeAKey() {
    var decoder = InputDecoder()
    #expect(decoder.decode([0x1B]).isEmpty)
    #expect(decoder.pause() == [.key(.escape)])
    #expect(decoder.decode([0xE2, 0xFF, 0x80, 0x78]) == [.key("x")])
    #expect(decoder.decode("\u{1B}_q".utf8) == [.key(.escape), .key("_"), .key("q")])
  }

  @Test func mouseReportsAreNeverTakenForKeys() {
    // A press and a release, the wheel, the right button, the old form, and two that are broken.
    let reports = ["[<0;3;2M", "[<0;3;2m", "[<65;1;1M", "[<2;1;1M", "[M yq", "[<0;0;0M", "[<0;1M"]
    let bytes = Array(reports.map { "\u{1B}" + $0 }.joined().utf8)
    for split in 0...bytes.count {
      var decoder = InputDecoder()
      #expect(
        decoder.decode(bytes[..<split]) + decoder.decode(bytes[split...]) == [
          .click(Point(x: 2, y: 1)), .wheel(Point(x: 0, y: 0), step: 1),
          .click(Point(x: 88, y: 80)),
        ])
    }
  }

  @Test(arguments: [
    (["_Gi=31;OK\u{1B}\\", "[6;20;9t", "[?62;c"], Graphics.Method?.some(.kitty)),
    (["[?1;0;16S", "[6;20;9t", "[?63;1;2;4;6c"], .sixel(colors: 16)),
    (["[?1;3;0S", "[6;20;9t", "[?63;4c"], .sixel(colors: 256)),
    (["_Gi=31;ENOTSUP:no\u{1B}\\", "[6;20;9t", "[?4;6c"], nil),
    (["[?63;4c"], nil),
    (["[6;99999;99999t", "[?63;4c"], nil),
  ])
  func aTerminalsAnswersChooseTheGraphics(replies: [String], method: Graphics.Method?) throws {
    var decoder = InputDecoder()
    let inputs = decoder.decode(replies.map { "\u{1B}" + $0 }.joined().utf8)
    guard inputs.count == 1, case .answered(let answers) = inputs[0] else {
      Issue.record("\(inputs)")
      return
    }
    let graphics = answers.graphics(for: .auto, reportedCell: Size(width: 0, height: 0))
    #expect(graphics?.method == method)
    #expect(graphics?.cellSize == method.map { _ in Size(width: 9, height: 20) })
    #expect(answers.graphics(for: .cells, reportedCell: nil) == nil)
  }

  @Test func textIsCutToItsPlaceAndControlCodesAreSpelledOut() {
    var canvas = Canvas(size: Size(width: 12, height: 1), style: style)
    canvas.write("\u{1B}[2J山山山", in: canvas.bounds, style: style)
    #expect(text(of: canvas) == #"\u{1B}[2J山…"#)
    canvas.write("x", in: Rect(x: 10, width: 1, height: 1), style: style)
    #expect(text(of: canvas) == #"\u{1B}[2J x…"#)
  }

  @Test func textWrapsBetweenWordsWhereItCan() {
    #expect("one two three".wrapped(to: 7) == ["one two", "three"])
    #expect("abcdefgh 山山山".wrapped(to: 5) == ["abcde", "fgh", "山山", "山"])
  }

  @Test func onlyChangedCellsAreSent() {
    var (canvas, renderer) = (
      Canvas(size: Size(width: 9, height: 3), style: style), Renderer(depth: .indexed)
    )
    _ = renderer.frame(for: canvas)
    #expect(renderer.frame(for: canvas).isEmpty)
    canvas.write("hi", in: Rect(x: 4, y: 1, width: 2, height: 1), style: style)
    #expect(
      renderer.frame(for: canvas)
        == "\u{1B}[?2026h\u{1B}[2;5H\u{1B}[0;38;5;231;48;5;16mhi\u{1B}[H\u{1B}[?2026l")
  }

  @Test func xtermsOwnColoursMapToThemselves() {
    let colors: [Color] = [0xff0000, 0x5f87af, 0x080808, 0x808080, 0xeeeeee]
    #expect(colors.map(\.xtermIndex) == [196, 67, 232, 244, 255])
  }

  @Test func aCellTakesTheBlockThatFitsItsPixels() {
    let pixels = [UInt8](repeating: 0, count: 4 * 5 * 3) + [UInt8](repeating: 255, count: 4 * 3 * 3)
    let cell = Canvas(size: Size(width: 1, height: 1), pixels: pixels, depth: .full)[0, 0]
    #expect(cell.character == "▃")
    #expect(cell.style == style)
  }

  @Test func theCacheForgetsTheLeastRecentlyUsed() {
    var cache = BoundedCache<String, Int>(capacity: 10)
    cache.insert(1, for: "a", cost: 4)
    cache.insert(2, for: "b", cost: 4)
    _ = cache.value(for: "a")
    cache.insert(3, for: "c", cost: 4)
    #expect(["a", "b", "c"].map { cache.value(for: $0) } == [1, nil, 3])
    #expect(cache.cost == 8)
  }
}
