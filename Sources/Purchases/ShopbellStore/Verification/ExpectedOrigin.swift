/// The app and the stores whose data a verifier accepts.
///
/// A good signature is not enough, because Apple signs every app's data with one chain. Nil
/// accepts any, which only `shopbell verify` asks for, and then it says so.
package struct ExpectedOrigin: Sendable {
  private let bundleId: String?
  private let environments: Set<StoreEnvironment>?

  package init(bundleId: String?, environments: Set<StoreEnvironment>?) {
    self.bundleId = bundleId
    self.environments = environments
  }

  /// - Parameter kind: Nil for a payload that lacks the keys that tell its kind.
  package func check(
    _ origin: PayloadOrigin, of kind: PayloadKind?, trace: VerificationTrace? = nil
  ) throws(VerificationFailure) {
    if origin.bundleId == nil, kind == .renewalInfo || kind == nil {
      trace?.skipped(.bundleId, "the payload names no app, as renewal info never does")
    } else {
      try check(bundleId: origin.bundleId, trace: trace)
    }
    try check(environment: origin.environment, trace: trace)
  }

  package func check(
    bundleId found: String?, trace: VerificationTrace?
  ) throws(VerificationFailure) {
    guard let bundleId else {
      trace?.skipped(.bundleId, "any app's data passes; pass --bundle-id to check it")
      return
    }
    guard found == bundleId else {
      let claim = found.map { "is for the app \(VerificationFailure.quote($0))" }
      throw VerificationFailure(
        .wrongBundleId, "it \(claim ?? "names no bundle id"), but \"\(bundleId)\" was expected")
    }
    trace?.passed(.bundleId, bundleId)
  }

  package func check(
    environment found: StoreEnvironment?, trace: VerificationTrace?
  ) throws(VerificationFailure) {
    guard let environments else {
      trace?.skipped(.environment, "free test purchases pass; pass --environment to check it")
      return
    }
    guard let found, environments.contains(found) else {
      let claim = found.map { "is from \(VerificationFailure.quote($0.rawValue))" }
      let names = environments.map(\.rawValue).sorted().joined(separator: " or ")
      throw VerificationFailure(
        .wrongEnvironment,
        "it \(claim ?? "names no environment"), but "
          + (names.isEmpty ? "the verifier accepts no environment" : "\(names) was expected"))
    }
    trace?.passed(.environment, found.rawValue)
  }
}
