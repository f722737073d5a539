/// A payload that a ``PayloadVerifier`` accepted. There is no other way to make one.
///
/// The payload's properties can be read directly, as in `transaction.productId`.
@dynamicMemberLookup
public struct Verified<Payload: SignedPayload>: Sendable, Hashable {
  /// The signed form, to keep or to send to a server.
  public let signed: Signed<Payload>

  fileprivate init(_ signed: Signed<Payload>) { self.signed = signed }

  /// The payload.
  public var payload: Payload { signed.unverifiedPayload }

  /// Reads a property of the payload.
  public subscript<Value>(dynamicMember path: KeyPath<Payload, Value>) -> Value {
    payload[keyPath: path]
  }
}

extension Verified where Payload == ServerNotification {
  /// The transaction inside, which was verified with the notification.
  public var transaction: Verified<TransactionInfo>? {
    payload.data?.signedTransactionInfo.map { .init($0) }
  }

  /// The renewal info inside, which was verified with the notification.
  public var renewalInfo: Verified<RenewalInfo>? {
    payload.data?.signedRenewalInfo.map { .init($0) }
  }

  /// The app transaction inside, which was verified with the notification.
  public var appTransaction: Verified<AppTransactionInfo>? {
    payload.appData?.signedAppTransactionInfo.map { .init($0) }
  }
}

extension PayloadVerifier {
  /// Checks a payload, and for a notification everything signed inside it too.
  public func verify<Payload>(
    _ signed: Signed<Payload>
  ) throws(VerificationFailure) -> Verified<Payload> {
    try check(signed)
    if Payload.kind == .notification, let outer = signed.unverifiedPayload as? ServerNotification {
      try checkNested(outer.data?.signedTransactionInfo, named: "signedTransactionInfo")
      try checkNested(outer.data?.signedRenewalInfo, named: "signedRenewalInfo")
      try checkNested(outer.appData?.signedAppTransactionInfo, named: "signedAppTransactionInfo")
    }
    return Verified(signed)
  }

  /// Reads a compact JWS as the given kind of payload, and verifies it.
  public func verify<Payload>(
    _ kind: Payload.Type, jws: String
  ) throws(VerificationFailure) -> Verified<Payload> {
    try verify(Signed<Payload>(jws: jws))
  }

  private func checkNested<Payload>(
    _ signed: Signed<Payload>?, named name: String
  ) throws(VerificationFailure) {
    guard let signed else { return }
    do { try check(signed) } catch { throw error.inside(name) }
  }
}
