import Foundation
import TestSupport
import Testing

private let lessons = Executable.built("lessons")

@Suite struct ExportTests {
  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  func export(to path: String) async throws -> ProcessResult {
    try await lessons.run(["export", path], in: folder.url)
  }

  func contents(of path: String = ".") throws -> [String: String] {
    let url = folder.file(path)
    let names = try FileManager.default.contentsOfDirectory(atPath: url.path)
    return try Dictionary(
      uniqueKeysWithValues: names.map {
        ($0, try String(contentsOf: url.appending(path: $0), encoding: .utf8))
      })
  }

  @Test func aSecondExportRenewsItsOwnPagesAndLeavesTheRest() async throws {
    let first = try await export(to: "term 1/cours é")
    #expect(first.status == 0 && first.errors == "")
    #expect(first.output.wholeMatch(of: /Wrote 11 pages\. Open .*cours é\/index\.html .*\n/) != nil)
    var pages = try contents(of: "term 1/cours é")
    #expect(Set(pages.keys) == Set(["index.html"] + (1...10).map { "lesson-\($0).html" }))
    #expect(!pages.values.contains { $0.contains(Repository.root.path) })

    try folder.write(#require(pages["index.html"]) + "stale", to: "term 1/cours é/index.html")
    try folder.write("mine", to: "term 1/cours é/notes.html")
    pages["notes.html"] = "mine"
    #expect(try await export(to: "term 1/cours é").status == 0)
    #expect(try contents(of: "term 1/cours é") == pages)
  }

  @Test(arguments: ["index.html", "lesson-10.html"], ["", "<!doctype html>\nMy own page"])
  func aFileOfTheUsersStopsTheWholeExport(name: String, text: String) async throws {
    try folder.write(text, to: name)
    let result = try await export(to: ".")
    #expect(result.status == 2)
    #expect(result.errors.contains("\(name) is there already"))
    #expect(try contents() == [name: text])
  }

  @Test func aLinkOrAFolderUnderAPagesNameIsNotReplaced() async throws {
    let files = FileManager.default
    try files.createDirectory(at: folder.file("a/lesson-2.html"), withIntermediateDirectories: true)
    try files.createSymbolicLink(
      at: folder.file("index.html"), withDestinationURL: folder.file("nowhere"))
    #expect(try await export(to: "a").errors.contains("lesson-2.html is there already"))
    #expect(try await export(to: ".").errors.contains("index.html is there already"))
  }

  @Test(arguments: [
    ("", "DIR is empty"), ("file", "\"file\" is a file"), ("file/course", "\"file\" is a file"),
    (String(repeating: "x", count: 300), "File name too long"),
  ])
  func aBadFolderIsRefusedWithItsCause(path: String, cause: String) async throws {
    try folder.write("mine", to: "file")
    let result = try await export(to: path)
    #expect(result.status == 2)
    #expect(result.errors.contains(cause))
    #expect(try contents() == ["file": "mine"])
  }

  @Test func eachArrowCitesItsLinesAndEachNewWordIsExplained() async throws {
    try #require(try await export(to: ".").status == 0)
    let pages = try contents()
    func text(_ html: some StringProtocol) -> String { String(html).replacing(/<[^>]*>/, with: "") }

    let arrows: [(lesson: Int, caption: String, from: String, to: String?)] = [
      (2, "3. didFinish", "delegate.tell(", "func didFinish() { print"),
      (3, "1. paint?", "delegate.ask(", "func paint("),
      (6, "2. connect", "queue.addObserver(app)", nil),
      (6, "6. buy coins?", "queue.add(Payment", nil),
      (6, "7. TransactionsUpdated", "queue.add(Payment", "func paymentQueue("),
      (6, "8. CRASH", "drawCrash()", nil),
      (6, "15. TransactionsRemoved", "queue.finish(", nil),
      (8, "1. EntitlementsChanged", "= Entitlements(", nil),
      (8, "5. TransactionsUpdated", "queue.purchase(", nil),
      (8, "answer to 3", "delegate.ask(", "func screen("),
      (9, "1. query (discarded by debounce)", ".debounce(", nil),
      (9, "7. query (caused by 6) (discarded", ".removeDuplicates(", nil),
      (10, "12. deliver coins", "search.replay(", nil),
      (10, "14. save packs", "disk.write(", nil),
    ]
    for arrow in arrows {
      let steps = try #require(pages["lesson-\(arrow.lesson).html"]).split(separator: "<li class")
      let step = try #require(steps.first { $0.contains("<span>\(arrow.caption)") }, "\(arrow)")
      let cited = step.matches(of: /<p class="(?:from|to)">(.*?)<\/p>/).map { text($0.1) }
      let expected = [arrow.from, arrow.to].compactMap { $0 }
      #expect(cited.count == expected.count, "\(arrow): \(cited)")
      #expect(zip(cited, expected).allSatisfy { $0.contains($1) }, "\(arrow): \(cited)")
    }

    let mains = try (1...10).map { try #require(pages["lesson-\($0).html"]) }.map {
      $0.components(separatedBy: "<main>")[1].components(separatedBy: "</main>")[0]
    }
    for word in [
      "handler", "token", "StoreKit", "settle()", "restore", "consumable", "JWS", "bundleId",
      "sandbox", "paywall", "DerivedValue", "UserDefaults",
    ] {
      let first = try #require(mains.first { text($0).contains(word) })
      #expect(first.matches(of: /<dt>.*?<\/dt>/).contains { $0.0.contains(word) }, "\(word)")
    }
  }

  @Test(.enabled(if: Executable.system("chromium") != nil && Executable.system("python3") != nil))
  func inChromium() async throws {
    try #require(try await export(to: ".").status == 0)
    let result = try await #require(Executable.system("python3")).run(
      ["-B", "-m", "unittest", "test_course_pages"],
      environment: ["PAGES": folder.path, "LESSONS": lessons.url.path],
      in: Repository.root.appending(path: "Tests/ServerClients"))
    #expect(result.status == 0, "\(result.errors)")
    withExtendedLifetime(folder) {}
  }
}
