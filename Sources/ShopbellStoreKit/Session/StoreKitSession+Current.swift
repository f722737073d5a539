import Foundation
import ShopbellSimulator
import ShopbellStore
import Synchronization

/// How a call finds its store: by its task's scope, or else because there is only one.
extension StoreKitSession {
  @TaskLocal package static var scoped: StoreKitSession?
  private static let openSessions = Mutex<[ObjectIdentifier: StoreKitSession]>([:])

  /// The session of the running test.
  public static var current: StoreKitSession {
    get throws { try find(for: "StoreKitSession.current") }
  }

  static func register(_ session: StoreKitSession) -> Bool {
    openSessions.withLock { $0.updateValue(session, forKey: ObjectIdentifier(session)) == nil }
  }

  static func unregister(_ session: StoreKitSession) {
    openSessions.withLock { $0[ObjectIdentifier(session)] = nil }
  }

  /// The session for one of StoreKit's calls. Apps swallow errors and many calls cannot throw, so
  /// a failure also goes to standard error and to every test that the call may have come from.
  static func answering(_ call: String) throws -> StoreKitSession {
    do {
      return try find(for: call)
    } catch {
      let suspects = openSessions.withLock { Array($0.values) }
      for session in suspects { session.strayCalls.withLock { _ = $0.insert(error.description) } }
      try? FileHandle.standardError.write(contentsOf: Data("ShopbellStoreKit: \(error)\n".utf8))
      throw error
    }
  }

  private static func find(for call: String) throws(StoreKitSessionError) -> StoreKitSession {
    if let scoped { return scoped }
    let sessions = openSessions.withLock { Array($0.values) }
    guard let only = sessions.first else {
      throw StoreKitSessionError(
        "\(call) was called with no store; give the test the .storeKit trait, "
          + "or run it inside StoreKitSession.run")
    }
    guard sessions.count == 1 else {
      throw StoreKitSessionError(
        "\(call) was called outside any test's task while several stores are open; make the call "
          + "from a task that the test starts, or run tests one at a time with --no-parallel")
    }
    return only
  }

  func reportStrayCalls() throws {
    let problems = strayCalls.withLock { exchange(&$0, with: []) }
    guard problems.isEmpty else {
      throw StoreKitSessionError(problems.sorted().joined(separator: "\n"))
    }
  }

  /// Asks the device something, and turns its refusal into StoreKit's error.
  func ask<Value>(_ question: (SimulatedDevice) throws -> Value) throws -> Value {
    guard launch != nil else { throw StoreKitSessionError("the session is closed") }
    errands.noteCall()
    do { return try question(device) } catch { throw storeKitError(for: error) }
  }

  /// Sends a request that may suspend. Settling waits for it.
  nonisolated(nonsending) func request<Value: Sendable>(
    _ send: @Sendable (any StoreBackend) async throws -> Value
  ) async throws -> Value {
    guard launch != nil else { throw StoreKitSessionError("the session is closed") }
    let errand = errands.begin()
    defer { errand.end() }
    do { return try await send(backend) } catch { throw storeKitError(for: error) }
  }
}

/// A value's way back to the store that it came from. It plays no part in the value's equality.
struct Origin: Sendable, Hashable {
  let session: StoreKitSession

  static func == (first: Origin, second: Origin) -> Bool { true }
  func hash(into hasher: inout Hasher) {}
}
