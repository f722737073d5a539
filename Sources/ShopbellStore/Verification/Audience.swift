/// The app and the stores whose data a verifier accepts.
///
/// A good signature is not enough, because Apple signs every app's data with one chain.
package struct Audience: Sendable {
  private let bundleId: String
  private let environments: Set<StoreEnvironment>

  package init(bundleId: String, environments: Set<StoreEnvironment>) {
    self.bundleId = bundleId
    self.environments = environments
  }

  package func check<Payload: SignedPayload>(_ payload: Payload) throws(VerificationFailure) {
    let origin = payload.origin
    if Payload.kind != .renewalInfo { try Self.check(bundleId: origin.bundleId, is: bundleId) }
    try Self.check(environment: origin.environment, isIn: environments)
  }

  package func check(_ receipt: AppReceipt) throws(VerificationFailure) {
    try Self.check(bundleId: receipt.bundleId, is: bundleId)
    try Self.check(environment: receipt.environment, isIn: environments)
  }

  package static func check(bundleId: String?, is expected: String) throws(VerificationFailure) {
    guard bundleId != expected else { return }
    let found = bundleId.map { "is for the app \(VerificationFailure.quote($0))" }
    throw VerificationFailure(
      .wrongBundleId, "it \(found ?? "names no bundle id"), but \"\(expected)\" was expected")
  }

  package static func check(
    environment: StoreEnvironment?, isIn expected: Set<StoreEnvironment>
  ) throws(VerificationFailure) {
    if let environment, expected.contains(environment) { return }
    let found = environment.map { "is from \(VerificationFailure.quote($0.rawValue))" }
    let names = expected.map(\.rawValue).sorted().joined(separator: " or ")
    throw VerificationFailure(
      .wrongEnvironment,
      "it \(found ?? "names no environment"), but "
        + (names.isEmpty ? "the verifier accepts no environment" : "\(names) was expected"))
  }
}
