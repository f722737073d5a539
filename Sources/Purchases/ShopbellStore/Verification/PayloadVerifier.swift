/// Decides whether signed payloads are genuine and meant for this app.
///
/// Call ``verify(_:)``. To supply a verdict of your own, such as StoreKit's, implement
/// ``check(_:)``.
public protocol PayloadVerifier: Sendable {
  /// Returns if this one JWS is to be trusted, and throws if it is not.
  ///
  /// ``verify(_:)`` calls it again for each payload nested in a notification.
  func check<Payload>(_ signed: Signed<Payload>) throws(VerificationFailure)
}
