/// How far a view has got with loading an entitlement.
public enum EntitlementTaskState<Value> {
  /// The answer is yet to come.
  case loading
  /// Loading failed.
  case failure(any Error)
  /// The entitlement is loaded.
  case success(Value)

  /// The entitlement, once it is loaded.
  public var value: Value? {
    if case .success(let value) = self { value } else { nil }
  }

  /// The same state, with a loaded value transformed.
  public func map<NewValue>(_ transform: (Value) throws -> NewValue) rethrows
    -> EntitlementTaskState<NewValue>
  {
    try flatMap { .success(try transform($0)) }
  }

  /// The same state, with a loaded value transformed.
  public nonisolated(nonsending) func map<NewValue>(
    _ transform: nonisolated(nonsending) (Value) async throws -> NewValue
  ) async rethrows -> EntitlementTaskState<NewValue> {
    try await flatMap { .success(try await transform($0)) }
  }

  /// The state that a loaded value leads to, or else the same state.
  public func flatMap<NewValue>(_ transform: (Value) throws -> EntitlementTaskState<NewValue>)
    rethrows -> EntitlementTaskState<NewValue>
  {
    switch self {
    case .loading: .loading
    case .failure(let error): .failure(error)
    case .success(let value): try transform(value)
    }
  }

  /// The state that a loaded value leads to, or else the same state.
  public nonisolated(nonsending) func flatMap<NewValue>(
    _ transform: nonisolated(nonsending) (Value) async throws -> EntitlementTaskState<NewValue>
  ) async rethrows -> EntitlementTaskState<NewValue> {
    switch self {
    case .loading: .loading
    case .failure(let error): .failure(error)
    case .success(let value): try await transform(value)
    }
  }
}

extension EntitlementTaskState: Sendable where Value: Sendable {}

extension EntitlementTaskState<VerificationResult<Transaction>?> {
  /// The transaction, once it is loaded and if the customer has one.
  public var transaction: VerificationResult<Transaction>? { value ?? nil }
}
