import Foundation
import TestSupport
import Testing
import WallpaperArt

/// Real pictures, in a terminal whose cells are 4×8 pixels.
@Suite(.enabled(if: Executable.python != nil))
struct PictureTests {
  static let kinds = ["kitty"] + (Executable.system("sixel2png") == nil ? [] : ["sixel"])
  /// What a cell holds while it shows a real picture.
  static let mark = "▞"

  let app: App

  init() throws { app = try App() }

  /// Each cell of an 80×24 detail page has a colour of its own.
  static func color(column: Int, row: Int) -> [Int] {
    [column * 3, row * 12, (column + row) % 2 * 200]
  }

  func publishChart() async throws {
    let size = PixelSize(width: 78 * 4, height: 19 * 8)
    let bytes = (0..<size.area).flatMap {
      Self.color(column: $0 % size.width / 4, row: $0 / size.width / 8).map(UInt8.init)
    }
    try app.write(PNG.encode(Bitmap(size: size, bytes: bytes)), to: "mine/chart.png")
    try await app.run("publish", "mine", "--paid")
  }

  /// The cells that show a real picture, with their colours.
  func pictured(_ screen: Sitting.Screen) -> [(x: Int, y: Int, color: [Int])] {
    screen.characters.enumerated().flatMap { y, row in
      row.indices.filter { row[$0] == Self.mark }.map { x in
        let hex = Int(screen.backgrounds[y][x], radix: 16) ?? -1
        return (x, y, [hex >> 16, hex >> 8 & 255, hex & 255])
      }
    }
  }

  @Test(arguments: kinds)
  func aPictureIsRightAroundAMenuAndWholeAgainAfterIt(kind: String) async throws {
    try await publishChart()
    let wholeRow = String(repeating: Self.mark, count: 78)
    let sitting = try await app.sit(
      "--catalog", "mine", terminal: kind,
      steps: [
        .send("\r"), .see(wholeRow), .snapshot, .send("\r"), .see("Restore purchases"), .snapshot,
        .send("\r"), .see("Confirm purchase"), .snapshot, .send("n"), .see("cancelled"), .back,
        .miss("Restore purchases"), .snapshot, .send("q"),
      ])
    let screens = sitting.screens.map(pictured)
    #expect(screens[0].count == 78 * 19 && screens[3].count == 78 * 19)
    #expect(screens[1...2].allSatisfy { (200..<78 * 19 - 400).contains($0.count) })
    let errors = screens.joined().flatMap { cell in
      zip(cell.color, Self.color(column: cell.x - 1, row: cell.y - 1)).map { abs($0 - $1) }
    }
    // Sixel has 256 colours for the chart's 1,482.
    #expect(try #require(errors.max()) <= (kind == "kitty" ? 0 : 16))
    #expect(sitting.imagesLeft == 0)
  }

  @Test(arguments: kinds)
  func afterScrollingAndResizingEachTileShowsItsOwnPicture(kind: String) async throws {
    for number in 10..<24 {
      try app.write(flatPNG([UInt8(number * 10), 0, 0]), to: "mine/p\(number).png")
    }
    try await app.run("publish", "mine")
    let loaded: [Step] = [.see(Self.mark), .miss(color: "505050"), .snapshot]
    let catalog = try String(contentsOfFile: app.path("mine/catalog.json"), encoding: .utf8)
    // With no blur, a tile that is still loading is grey.
    try app.write(Data(catalog.replacing("blurHash", with: "unused").utf8), to: "mine/catalog.json")
    let sitting = try await app.sit(
      "--catalog", "mine", terminal: kind,
      steps: [.see(Self.mark), .send("\u{1B}[F"), .see("▸ P23")] + loaded
        + [.resize("120x30"), .see("m account")] + loaded + [.send("?"), .miss(Self.mark)]
        + [.send("q")])
    for screen in sitting.screens {
      let cells = pictured(screen)
      var tiles = 0
      for (y, line) in screen.lines.enumerated() where y > 1 {
        for caption in line.matches(of: /P([12][0-9])/) {
          let x = line.distance(from: line.startIndex, to: caption.range.lowerBound)
          let above = try #require(cells.first { $0.x == x && $0.y == y - 1 })
          #expect(abs(above.color[0] - Int(caption.1)! * 10) <= 3)
          tiles += 1
        }
      }
      #expect(tiles >= 2)
    }
    #expect(sitting.imagesLeft == 0)
  }

  @Test(arguments: kinds)
  func showPrintsARealPictureAboveItsWords(kind: String) async throws {
    try await app.publishFlat(["a"])
    let sitting = try await app.sit(
      "show", "a", "--catalog", "mine", terminal: kind, steps: [.see("Variants"), .snapshot])
    #expect(pictured(sitting.screens[0]).count == 79 * 18)
    #expect(sitting.screens[0].lines[18].hasPrefix("A, ") && sitting.modesAreRestored)
  }

  @Test func theTerminalsNameCountsForNothingAndTheFlagOverridesItsAnswers() async throws {
    try await app.publishFlat(["a"])
    let blocks: [Step] = [.see("▸ A"), .send("\r"), .see("Unlock"), .snapshot, .send("q")]
    let mute = try await app.sit(
      "--catalog", "mine", terminal: "mute", environment: ["TERM": "xterm-kitty"], steps: blocks)
    let refused = try await app.sit(
      "--catalog", "mine", "--pictures", "cells", terminal: "kitty", steps: blocks)
    #expect(!mute.transcript.contains("f=100") && !refused.transcript.contains("a=q"))
    for kind in ["cells", "mute"] {
      try await app.sit(
        "--catalog", "mine", "--pictures", "kitty", terminal: kind,
        steps: [.see(Self.mark), .send("q")])
    }
    let complaint = try await app.run("--plain", "--pictures", "oil", status: 2).errors
    #expect(complaint.contains("auto, kitty, sixel or cells"))
  }
}
