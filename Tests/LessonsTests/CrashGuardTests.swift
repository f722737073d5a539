#if os(Linux)
  import Foundation
  import TestSupport
  import Testing

  /// The real program, with three starters swapped for answers that never reach a verdict.
  @Suite struct CrashGuardTests {
    private static let accidents: [(lesson: Int, line: String, replacement: String)] = [
      (1, "prices.append(price)", "add(price: price)"),
      (2, "photos.removeAll { $0 == photo }", #"print("deleting", photo); _ = photos[7]"#),
      // This one hangs. It brings the alarm forward, if one is set, to spare the test the wait.
      (
        5, "center.post(StationChanged(name: name))",
        "if alarm(0) > 0 { ualarm(1000, 0); while true { pause() } }"
      ),
    ]

    @Test(.enabled(if: CourseBuild.isLinkable, "needs a link list"))
    func aCrashOrAHangIsExplainedAndTheOtherChecksStillRun() async throws {
      let folder = try TemporaryFolder()
      let result = try await Self.program(in: folder).run(["check"])
      let reports = result.output.components(separatedBy: "== Exercise ")
      try #require(reports.count == 9, "\(result.output)")

      #expect(result.status == 1)
      #expect(reports[1].contains("FAIL  Your code crashed. Look for a function that calls itself"))
      #expect(reports[2].contains("deleting "))
      #expect(reports[2].contains("FAIL  Your code crashed. A \"Fatal error\" above says why."))
      #expect(reports[5].contains("FAIL  Your code was still running after 10 seconds."))
      for number in 1...8 {
        #expect(reports[number].contains("Exercise\(number).swift, and check"))
      }
      #expect(result.errors.hasSuffix("Fatal error: Index out of range\n"))
    }

    private static func program(in folder: TemporaryFolder) async throws -> Executable {
      let files = try accidents.map { lesson, line, replacement in
        let name = "Exercise\(lesson).swift"
        let starter = try String(
          contentsOf: CourseBuild.sources.appending(path: "Exercises/\(name)"), encoding: .utf8)
        try #require(starter.contains(line), "\(name) no longer has \(line)")
        return try folder.write(
          "import Foundation\n" + starter.replacing(line, with: replacement), to: name)
      }
      // SwiftPM renames a program's `main`, and has the linker name it back.
      let flags = [
        "-parse-as-library", "-module-name", "lessons", "-enable-testing",
        "-Xlinker", "--defsym=main=lessons_main",
      ]
      return try await CourseBuild.link(files, in: folder, flags: flags) { object in
        files.contains { object.contains("/lessons.build/\($0.lastPathComponent).o") }
      }
    }
  }
#endif
