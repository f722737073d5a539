import Foundation
import ShopbellSimulator
import ShopbellStoreKit
import Testing

/// Gives each test case a store and a clock of its own, which `StoreKitSession.current` returns.
///
/// ```swift
/// @Test(.storeKit("Products.storekit")) func aRefundLocksAgain() async throws {
///   let shop = Shop()
///   try await shop.buy("unlock")
///   try await StoreKitSession.current.perform(.refund("alice", "unlock"))
///   #expect(await !shop.isUnlocked)
/// }
/// ```
public struct StoreKitTrait: TestTrait, SuiteTrait, TestScoping {
  fileprivate let makeSession: @Sendable () throws -> StoreKitSession

  /// On a suite, it applies to each test inside.
  public var isRecursive: Bool { true }

  /// Runs one test case in a new session.
  public func provideScope(
    for test: Test, testCase: Test.Case?, performing function: @Sendable () async throws -> Void
  ) async throws {
    try await makeSession().run { session in
      let addingHint = IssueHandlingTrait.compactMapIssues { issue in
        // An issue from outside any test goes to every running test's handler, and to the
        // runner's own, which reports it.
        guard Test.current != nil else { return nil }
        var issue = issue
        if let hint = session.singletonHint { issue.comments.append("Shopbell: \(hint)") }
        return issue
      }
      try await addingHint.provideScope(for: test, testCase: testCase, performing: function)
      // Each failure has had the hint. An error that ends the test leaves it to standard error.
      session.warnsOnClosing.withLock { $0 = false }
    }
  }
}

extension Trait where Self == StoreKitTrait {
  /// Answers StoreKit's calls from a `.storekit` file.
  ///
  /// - Parameters:
  ///   - path: The file, as for ``ShopbellSimulator/Catalog/init(named:near:)``.
  ///   - start: Where the clock starts. By default that is the present.
  ///   - sourceFile: Where the search for the file begins.
  public static func storeKit(
    _ path: String, start: Date? = nil, near sourceFile: String = #filePath
  )
    -> Self
  {
    Self { try StoreKitSession(catalog: Catalog(named: path, near: sourceFile), start: start) }
  }

  /// Answers StoreKit's calls from a catalog. By default the clock starts at the present.
  public static func storeKit(_ catalog: Catalog, start: Date? = nil) -> Self {
    Self { try StoreKitSession(catalog: catalog, start: start) }
  }
}

extension Catalog {
  /// Reads a `.storekit` file that lies in your source tree, with no need to make it a resource.
  ///
  /// - Parameters:
  ///   - path: Absolute, or relative to the folder of `sourceFile` or to the nearest folder above
  ///     it that has such a file.
  ///   - sourceFile: Where the search begins.
  public init(named path: String, near sourceFile: String = #filePath) throws {
    let start = URL(filePath: sourceFile).deletingLastPathComponent()
    let folders = sequence(first: start) {
      $0.pathComponents.count > 1 ? $0.deletingLastPathComponent() : nil
    }
    let candidates = folders.map { URL(filePath: path, relativeTo: $0) }
    guard let url = candidates.first(where: { FileManager.default.fileExists(atPath: $0.path) })
    else {
      throw StoreKitSessionError(
        .catalogNotFound, "there is no \(path) in \(start.path) or in any folder above it")
    }
    try self.init(contentsOf: url)
  }
}
