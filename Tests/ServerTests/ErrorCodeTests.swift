import Foundation
import ShopbellRemote
import ShopbellServer
import Testing

@Suite(.timeLimit(.minutes(10))) struct ErrorCodeTests {
  private func startFailure(_ configure: (inout ServerOptions) -> Void) async -> ServerError.Code? {
    await #expect(throws: ServerError.self) { try await StoreServer.sample(configure) }?.code
  }

  private func callFailure(_ call: () async throws -> Void) async -> RemoteError.Code? {
    await #expect(throws: RemoteError.self) { try await call() }?.code
  }

  @Test func aServerThatCannotStartSaysWhy() async throws {
    let other = try await StoreServer.sample()
    #expect(await startFailure({ $0.port = other.url.port ?? 0 }) == .portInUse)
    #expect(await startFailure({ $0.port = 65_536 }) == .cannotListen)
    #expect(await startFailure({ $0.token = "two words" }) == .invalidToken)
    #expect(await startFailure({ $0.host = "0.0.0.0" }) == .invalidToken)
    #expect(await startFailure({ $0.webhook = URL(filePath: "/hook") }) == .invalidURL)
    let roots = await startFailure({
      $0.webhook = URL(string: "https://127.0.0.1:\(other.url.port ?? 0)")
      $0.webhookRoots = URL(filePath: #filePath)
    })
    #expect(roots == .unreadableRoots)
    await other.stop()
  }

  @Test func aRemoteCallThatFailsSaysWhy() async throws {
    let server = try await StoreServer.sample { $0.token = "sesame" }
    let store = try await RemoteStore(url: server.url, token: "sesame")
    #expect(
      await callFailure({ _ = try await RemoteStore(url: URL(filePath: "/")) }) == .invalidURL)
    #expect(await callFailure({ _ = try await RemoteStore(url: server.url) }) == .accessDenied)
    #expect(await callFailure({ try await store.run("by alice coins") }) == .invalidRequest)
    #expect(await callFailure({ try await store.run("cancel alice pro.monthly") }) == .refused)
    await server.stop()
    #expect(await callFailure({ try await store.refresh() }) == .unreachable)
  }
}
