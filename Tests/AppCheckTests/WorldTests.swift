import Foundation
import TestSupport
import Testing

private func world(_ probe: String) throws -> CheckApp {
  try CheckApp("Tests/Fixtures/world", environment: ["PROBE": probe])
}

/// In these scenarios, `= N` expects the probe to show that number.
private func expectToHold(_ probe: String, _ lines: String, _ options: [String] = []) async throws {
  let report = try await world(probe)
    .replay(lines.replacing("= ", with: "app expect units coins "), options)
  #expect(report.faults.map(\.detail) == [], "\(report.faults.map(\.scenario))")
  #expect(report.notices == [])
}

@Suite(.serialized) struct WorldTests {
  @Test func anExpectationThatDoesNotHoldIsAFault() async throws {
    let fault = try await world("date").replay("app expect units coins 7").faults.first
    #expect(fault?.detail == "expected 7 of coins, but the app has granted 0")
  }

  @Test func theDateFollowsTheStoreAndASingletonStartsFresh() async throws {
    try await expectToHold("date", "advance 40 days; = 40; app launch; = 0; advance 1 year; = 365")
  }

  @Test(arguments: ["sleep", "asyncAfter", "wallDeadline"])
  func aDelayEndsByTheStoresClock(probe: String) async throws {
    try await expectToHold(probe, "advance 59 minutes; = 0; advance 1 minute; = 1")
  }

  @Test func aRepeatingTimerFiresOnceAfterAJump() async throws {
    try await expectToHold("timer", "= 0; advance 10 days; = 1; advance 1 hour; = 2")
  }

  @Test(arguments: [0, 1, 2, 3]) func dispatchKeepsItsPromisesInAnyOrder(seed: Int) async throws {
    try await expectToHold("dispatch", "app order \(seed); app restore; = 12345")
  }

  @Test(arguments: ["defaults", "file", "keychain"])
  func aWriteOutlivesACrashOnlyOnceItIsMade(probe: String) async throws {
    try await expectToHold(
      probe,
      "app restore; app crash before-save; app restore; = 1; app crash after-save; app restore; = 2"
    )
  }

  @Test(arguments: [("defaults", 0), ("file", 0), ("keychain", 1)])
  func onlyTheKeychainOutlivesAReinstall(probe: String, left: Int) async throws {
    try await expectToHold(probe, "app restore; app reinstall; = \(left)")
  }

  @Test(arguments: [("defaults", 1), ("file", 0), ("keychain", 0)])
  func onlyDefaultsNeverFail(probe: String, saved: Int) async throws {
    try await expectToHold(probe, "app fail-storage; app restore; app launch; = \(saved)")
  }

  @Test(arguments: ["shared", "session", "upload"])
  func theDriverPlaysAServerThatRemembers(probe: String) async throws {
    try await expectToHold(probe, "app restore; = 1; app reinstall; app restore; = 2")
  }

  @Test func theNetworkFailsWithURLSessionsOwnErrors() async throws {
    try await expectToHold(
      "shared",
      """
      app network down; app restore; = 1009; app network server-error; app restore; = 503
      app network lose-replies; app restore; = 1005; app network slow; app restore; = 2
      """)
  }

  @Test func aLoopbackServerGetsTheRequestAsItWasMade() async throws {
    let program = """
      import http.server
      class Handler(http.server.BaseHTTPRequestHandler):
          def do_POST(self):
              seen = (self.path, self.headers["X-Forwarded-Host"], self.rfile.read(1))
              self.send_response(200)
              self.end_headers()
              self.wfile.write(b"7" if seen == ("/count?by=1", "shop.invalid", b"x") else b"0")
      server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
      print(server.server_port, flush=True)
      server.serve_forever()
      """
    let (server, output) = (Process(), Pipe())
    server.executableURL = try #require(Executable.system("python3")).url
    (server.arguments, server.standardOutput) = (["-c", program], output)
    server.standardError = FileHandle.nullDevice
    try server.run()
    defer { kill(server.processIdentifier, SIGKILL) }
    let port = String(decoding: output.fileHandleForReading.availableData, as: UTF8.self)
    try await expectToHold(
      "shared", "app restore; = 7", ["--server", "http://127.0.0.1:\(port.filter(\.isNumber))"])
  }

  @Test func aServerElsewhereIsRefused() async throws {
    let result = try await world("shared").run(["--server", "http://shop.invalid"])
    #expect(result.status == 2 && result.errors.contains("must be on this machine"))
  }

  @Test(arguments: [("thread", "started a thread"), ("socket", "It was refused")])
  func whatEscapesTheSearchIsNoticed(probe: String, notice: String) async throws {
    let report = try await world(probe).replay("app restore; app expect units coins 0")
    #expect(report.faults.isEmpty && report.notices.contains { $0.contains(notice) })
  }

  @Test(arguments: [
    ("trap", "the app does not trap", "World.swift:"),
    ("wait", "the app does not hang", "restore() waits"),
    ("spin", "the app does not hang", "computes"),
    ("yield", "the app does not hang", "never sleep"),
    ("deadlock", "the app does not hang", "lock"),
  ])
  func anAppThatTrapsOrHangsIsAFinding(probe: String, rule: String, how: String) async throws {
    let fault = try #require(try await world(probe).replay("app restore").faults.first)
    #expect(fault.rule == rule && fault.scenario == "app restore\n")
    #expect(fault.situation?.contains(how) == true, "\(fault)")
  }

  @Test func anAppThatReadsAJWSGetsASignedOne() async throws {
    let check = try world("signed")
    _ = try await check.replay("app buy coins; app expect units coins 1")
    let printed = try String(
      contentsOf: check.folder.file("shopbell-faults/replay-1.log"), encoding: .utf8)
    let header = try #require(printed.split(separator: ".").first)
    // The base64 of {"alg":"ES256", and a chain of three certificates after it.
    #expect(header.hasPrefix("eyJhbGciOiJFUzI1NiI") && header.count > 2000)
  }
}
