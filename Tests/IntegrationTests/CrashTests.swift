import Foundation
import TestSupport
import Testing

@Suite struct CrashTests {
  let app = Executable.built("CrashingApp")

  @Test(arguments: ["before-grant", "after-grant", "after-finish"])
  func aKilledPurchaseIsGrantedExactlyOnce(moment: String) async throws {
    let folder = try TemporaryFolder()
    let killed = try await app.run([folder.path, "phone", "1", moment])
    #expect(killed.status == 128 + SIGKILL)
    // Dying again while it recovers must do no harm either.
    _ = try await app.run([folder.path, "phone", "0", "after-grant"])
    let recovered = try await app.run([folder.path, "phone", "0"])
    #expect(recovered.output == "charges 1, grants 1, coins 1, unfinished 0, day 1\n")
  }

  @Test func twoProcessesOnOneFolderLoseNothing() async throws {
    let folder = try TemporaryFolder()
    async let phone = app.run([folder.path, "phone", "15"])
    async let tablet = app.run([folder.path, "tablet", "15"])
    #expect(try await [phone.errors, tablet.errors] == ["", ""])
    for device in ["phone", "tablet"] {
      let result = try await app.run([folder.path, device, "0"])
      #expect(result.output == "charges 30, grants 15, coins 15, unfinished 0, day 30\n")
    }
  }
}
