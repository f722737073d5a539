import Foundation
import TestSupport
import Testing

@Suite(.enabled(if: Executable.python != nil))
struct InteractiveTests {
  let app: App

  init() throws { app = try App() }

  @Test func browsingBuyingLapsingAndRestoring() async throws {
    let sitting = try await app.sit(steps: [
      .see("▸ Last Light"), .see("PRO"), .see("No real money"), .background("10121a"),
      .send("/velvet\r\r"), .see("Unlock"), .send("\r"),
      .see("Free for 1 week, then $2.99 a month"),
      .send("\r"), .see("Confirm purchase"), .background("f2f2f7"),
      .send("n"), .see("cancelled"), .background("10121a"),
      .send("\ry"), .see("Pro Monthly · 0 credits"), .miss("PRO"),
      .send("\rk\r16x9\r"), .see("Saved "),
      .send("m\r"), .see("ends on 2027-01-08"),
      .send("tj\r"), .see("Free plan · 0 credits · 2027-01-08"), .back, .see("PRO"),
      .send("mj\r"), .see("nothing to restore"),
      .send("ujj\ry"), .see("Lifetime · 0 credits"), .miss("PRO"),
      .send("mj\r"), .see("Restored Lifetime"), .send("q"),
    ])
    #expect(sitting.status == 0 && sitting.modesAreRestored)
    #expect(try app.picture("data/pictures/velvet-hour-neon-16x9.png").size.height == 9)
  }

  @Test func theListSearchesSelectsAndDeletes() async throws {
    try await app.publishFlat(["Cats/tabby", "Cats/tiger", "Dogs/pug"])
    try await app.run("favourite", "tabby", "tiger", "pug", "--catalog", "mine")
    let sitting = try await app.sit(
      "--catalog", "mine",
      steps: [
        .see("♥"), .send("F"), .see("3 items"), .see("Dogs"), .send(" j \r"), .see("› Chosen"),
        .snapshot,
        .back, .send("/cats\r"), .miss("Pug"), .send("aax"), .see("Delete 2 items?"), .send("y"),
        .see("Removed 2"), .send("q"),
      ])
    #expect(
      ["Tabby", "Tiger", "Pug"].map(sitting.screens[0].lines.joined().contains) == [
        true, true, false,
      ])
    let left = try await app.run("list", "--favourites", "--catalog", "mine").output
    #expect(left.contains("pug") && !left.contains("tiger"))
  }

  @Test func searchShowsResultsAsYouTypeAndSaysWhenThereAreNone() async throws {
    try await app.publishFlat(["tabby", "tiger", "pug"])
    try await app.run("favourite", "pug", "--catalog", "mine")
    try await app.sit(
      "--catalog", "mine",
      steps: [
        .see("Pug"), .send("/tig"), .see("1 wallpaper."), .miss("Pug"), .see("Tiger"),
        .send("zzz"), .see("matches"), .miss("Tiger"), .send("\r"), .see("Search: tigzzz"),
        .see("matches"), .send("F/zzz"), .see("Nothing matches \"zzz\"."), .send("\rq"),
      ])
  }

  @Test func theSmallestWindowShowsAllOfThePaymentSheet() async throws {
    try await app.publishFlat(["a"])
    try await app.run("subscribe", "monthly", "--yes")
    try await app.sit(
      "--catalog", "mine",
      steps: [
        .resize("40x12"), .send("ujj\r"), .see("Due today: $49.99"), .see("Down for more"),
        .send("jjjjj"), .see("nothing"), .miss("Down for more"), .send("nq"),
      ])
  }

  @Test func theScreenFollowsResizingAndOtherRuns() async throws {
    try await app.publishFlat((100..<170).map { "picture \($0)" })
    let sitting = try await app.sit(
      "--catalog", "mine",
      steps: [
        .see("PRO"), .resize("30x8"), .see("Enlarge"), .resize("130x30"), .see("m account"),
        .run(app.command(["buy", "lifetime", "--yes"])), .miss("PRO"),
        .send("\u{1B}[F"), .see("▸ Picture 169"), .send("c"), .background("f7f2e8"), .send("q"),
      ])
    #expect(sitting.transcript.contains("48;2;200;30;30"))
  }

  @Test(arguments: [
    (Step.send("\u{3}"), SIGINT), (.signal(SIGTERM), SIGTERM), (.signal(SIGHUP), SIGHUP),
  ])
  func theTerminalIsRestoredHoweverItEnds(ending: Step, signal: Int32) async throws {
    try await app.publishFlat(["a"])
    let sitting = try await app.sit("--catalog", "mine", steps: [.see("▸ A"), ending])
    #expect(sitting.status == -signal && sitting.modesAreRestored)
    #expect(sitting.transcript.contains("\u{1B}[?25h\u{1B}[?1049l"))
    #expect(sitting.transcript.contains("\u{1B}[?1000l"))
  }

  @Test func afterFastScrollingEachTileShowsItsOwnPictureAndOnlyThoseLoad() async throws {
    let server = try LoopbackServer()
    server.serve("/catalog.json", try catalogJSON((100..<160).map { "p\($0)" }))
    for number in 100..<160 { server.serve("/p\(number).png", try flatPNG([UInt8(number), 0, 0])) }
    let (end, home, placeholder) = ("\u{1B}[F", "\u{1B}[H", "505050")
    let sitting = try await app.sit(
      "--catalog", server.url,
      steps: [
        .see("▸ p100"), .send(end + home + end), .see("▸ p159"), .miss(color: placeholder),
        .snapshot, .send("q"),
      ])
    let screen = sitting.screens[0]
    var tiles = 0
    for (y, line) in screen.lines.enumerated() {
      for caption in line.matches(of: /p(1[0-9][0-9])/) {
        let x = line.distance(from: line.startIndex, to: caption.range.lowerBound)
        #expect(screen.backgrounds[y - 1][x] == String(Int(caption.1)!, radix: 16) + "0000")
        tiles += 1
      }
    }
    #expect(tiles >= 3)
    #expect(!server.requests.withLock { $0.joined().contains("/p130.png") })
  }

  @Test func colourFollowsTheEnvironment() async throws {
    try await app.publishFlat(["a"])
    let steps: [Step] = [.see("▸ A"), .send("q")]
    let plain = try await app.sit("--catalog", "mine", environment: ["NO_COLOR": "1"], steps: steps)
      .transcript
    #expect(!plain.contains("38;") && !plain.contains("48;") && plain.contains("░"))
    let indexed = try await app.sit(
      "--catalog", "mine", environment: ["COLORTERM": ""], steps: steps
    ).transcript
    #expect(indexed.contains("48;5;") && !indexed.contains("48;2;"))
  }

  @Test func aBrokenCatalogOrImageLeavesAStoreThatRuns() async throws {
    let server = try LoopbackServer()
    try await app.sit(
      "--catalog", server.url, steps: [.see("status 404"), .see("▸ Last Light"), .send("q")])
    server.serve("/catalog.json", try catalogJSON(["a\u{1B}[31m"], image: "a.png"))
    server.serve("/a.png", Data("not a picture".utf8))
    let sitting = try await app.sit(
      "--catalog", server.url,
      steps: [.see("not a usable PNG"), .see("no picture"), .send("\r"), .see("Save"), .send("q")])
    #expect(sitting.status == 0 && !sitting.transcript.contains("\u{1B}[31m"))
  }
}

struct PlainModeTests {
  @Test func theSameKeysGiveTheSameLines() async throws {
    let keys = "/velvet\r\r\rjjj\ry" + "kkkk\r" + "u\ry" + "tj\r" + "/zzz\r"
    async let first = App().run("--plain", input: keys).output
    let second = try await App().run("--plain", input: keys).output
    #expect(try await first == second)
    try expect(second, saysInOrder: ["Velvet Hour is yours.", "0 wallpapers.", "matches"])
  }

  @Test func searchHomeAndEndWorkBeyondTheGallery() async throws {
    let (app, end, home) = (try App(), "\u{1B}[F", "\u{1B}[H")
    try await app.run("favourite", "lagoon", "sahara")
    let keys = "/zzz\r/sahara\r\r/borealis\r" + "t\(end)\(home)" + "F\(end)\(home)"
    let spoken = try await app.run("--plain", input: keys).output
    #expect(["Search: sahara.", "Search: borealis."].allSatisfy(spoken.contains))
    #expect(spoken.contains("Type a scenario line. 7 of 7.\nAdvance 1 day. 1 of 7."))
    #expect(spoken.contains("2 of 2.\nLagoon"))
  }

  @Test func eachChangeIsAnnouncedWithNoEscapeCodes() async throws {
    let keys = "jf" + "r\t" + "rr\t" + "\rl\t\t\r\u{7F}" + "sjjj\ry" + "kkkk\r"
    let spoken = try await App().run("--plain", input: keys).output
    let expected = [
      "Last Light, Landscapes, free, new, 3 variants. 1 of 52.", "Velvet Hour, Abstract, locked",
      "Velvet Hour is a favourite.", "Rotor: Free.", "Sahara, Landscapes, free",
      "Rotor: Favourites.",
      "favourite, 3 variants. 2 of 52.", "Second Layout, variant 2 of 3.", "#Abstract, button 3",
      "12 wallpapers.", "Velvet Hour.", "Press y to pay", "You have 5 credits.", "Use a credit",
      "Velvet Hour is yours.",
    ]
    try expect(spoken, saysInOrder: expected)
    #expect(!spoken.unicodeScalars.contains("\u{1B}"))
  }
}
