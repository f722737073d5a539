import ShopbellStore

// Apps often listen from a detached task, which inherits no task-local value and so would not know
// its test's store. These shadow the standard functions wherever this module is imported. Their
// signatures must stay the same as the standard ones, or calls become ambiguous.

extension Task where Failure == Never {
  /// Starts a detached task that keeps the current ``StoreKitSession``, and nothing else.
  @discardableResult
  public static func detached(
    name: String? = nil, priority: TaskPriority? = nil,
    operation: sending @escaping @isolated(any) () async -> Success
  ) -> Task<Success, Never> {
    let scope = CarriedScope()
    return detached(name: name, executorPreference: nil, priority: priority) {
      await scope.enter(operation)
    }
  }
}

extension Task where Failure == any Error {
  /// Starts a detached task that keeps the current ``StoreKitSession``, and nothing else.
  @discardableResult
  public static func detached(
    name: String? = nil, priority: TaskPriority? = nil,
    operation: sending @escaping @isolated(any) () async throws -> Success
  ) -> Task<Success, any Error> {
    let scope = CarriedScope()
    return detached(name: name, executorPreference: nil, priority: priority) {
      try await scope.enter(operation)
    }
  }
}

private struct CarriedScope: Sendable {
  private let scope = try? StoreKitScope.find(for: "Task.detached")
  private let work: CancelToken?

  init() { work = scope?.client.work.begin() }

  func enter<Value: Sendable>(_ operation: () async throws -> Value) async rethrows -> Value {
    defer { work?.cancel() }
    return try await StoreKitScope.$ofTask.withValue(scope) {
      try await PendingWork.$ofDetachedTask.withValue(work) { try await operation() }
    }
  }
}
