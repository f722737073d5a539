import Foundation
import ShopbellStore

/// What an `Inspector` found.
package struct Inspection: Sendable {
  package var kind: PayloadKind?
  package var checks: [Check] = []
  package var failure: VerificationFailure?
  /// The contents, if they could be read. They are only claims when there is a failure.
  package var payload: JSONValue?
  /// The payloads inside a notification, by their keys.
  package var nested: [String: JSONValue] = [:]
}

/// Verifies data of any kind, and tells a person about each step.
///
/// It makes `StoreVerifier`'s checks with the same parts, but skips, and says so, those for which
/// it was given nothing to compare with. That is why it is not public, and makes no `Verified`.
package struct Inspector: Sendable {
  package var bundleId: String?
  package var environments: Set<StoreEnvironment> = []
  package var version: String?
  package var deviceId: Data?
  package var now: Date = Date()

  let signedData: JWSAuthenticator
  let receipts: ReceiptAuthenticator

  package init(roots: TrustedRoots) {
    signedData = JWSAuthenticator(roots: roots)
    receipts = ReceiptAuthenticator(roots: roots)
  }

  /// - Parameter data: A binary receipt, or text in UTF-8.
  package func inspect(_ data: Data) -> Inspection {
    var found = Inspection()
    let log = CheckLog()
    do {
      let input = try PastedInput(data)
      log.passed(.format, input.form)
      switch input.content {
      case .receipt(let container): try inspect(container, into: &found, log: log)
      case .jws(let jws): try inspect(jws, into: &found, log: log)
      }
    } catch {
      log.failed(error)
      found.failure = log.within.map(error.inside) ?? error
    }
    found.checks = log.checks
    return found
  }

  private func inspect(
    _ container: ReceiptContainer, into found: inout Inspection, log: CheckLog
  ) throws(VerificationFailure) {
    found.kind = .appReceipt
    found.payload = (try? AppReceipt(payload: container.payload)).flatMap {
      try? JSONDecoder().decode(JSONValue.self, from: PayloadJSON.encode($0))
    }
    let receipt = try receipts.authenticate(container, log: log)
    try checkBundleId(receipt.bundleId, log: log)
    try checkEnvironment(receipt.environment, log: log)
    if let version {
      try receipt.check(version: version)
      log.passed(.version, version)
    } else {
      log.skipped(.version, "pass --app-version to check it")
    }
    try receipt.checkExpiry(at: now)
    log.passed(
      .expiry, receipt.expirationDate.map { "good until \($0.iso8601Text)" } ?? "it has none")
    if let deviceId {
      try DeviceBinding.check(receipt, deviceId: deviceId)
      log.passed(.device, "it was issued to this device")
    } else {
      log.skipped(.device, "pass --device-id to check it")
    }
  }

  func checkBundleId(_ found: String?, log: CheckLog) throws(VerificationFailure) {
    guard let bundleId else {
      return log.skipped(.bundleId, "any app's data passes; pass --bundle-id to check it")
    }
    try Audience.check(bundleId: found, is: bundleId)
    log.passed(.bundleId, bundleId)
  }

  func checkEnvironment(_ found: StoreEnvironment?, log: CheckLog) throws(VerificationFailure) {
    guard !environments.isEmpty else {
      return log.skipped(.environment, "free test purchases pass; pass --environment to check it")
    }
    try Audience.check(environment: found, isIn: environments)
    log.passed(.environment, found?.rawValue ?? "")
  }
}
