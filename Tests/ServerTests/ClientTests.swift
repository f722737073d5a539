import Foundation
import TestSupport
import Testing

/// Runs the tests in Tests/ServerClients, which use `shopbell serve` from outside: through Apple's
/// Python library, a real backend and a real browser.
@Suite(.enabled(if: Executable.python != nil), .serialized) struct ClientTests {
  private func run(_ module: String) async throws {
    let result = try await #require(Executable.python).run(
      ["-m", "unittest", module], environment: ["SHOPBELL": Executable.built("shopbell").url.path],
      in: Repository.root.appending(path: "Tests/ServerClients"))
    #expect(result.status == 0, "\(result.errors)")
  }

  @Test(arguments: [
    "test_transactions", "test_subscriptions", "test_webhooks", "test_history", "test_access",
    "test_reports", "test_check", "test_keys", "test_scale", "test_formats", "test_connections",
    "test_remote", "test_verify_receipt", "test_wipe", "test_online", "test_trigger",
  ])
  func applesLibrary(module: String) async throws { try await run(module) }

  @Test func wheel() async throws { try await run("test_wheel") }

  @Test(.enabled(if: Executable.system("chromium") != nil))
  func dashboard() async throws { try await run("test_dashboard") }
}
