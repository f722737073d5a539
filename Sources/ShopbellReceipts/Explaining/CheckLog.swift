import ShopbellStore

/// One step of a verification, and how it went.
package struct Check: Sendable, Hashable, Encodable {
  package enum Name: String, Sendable, Encodable {
    case format, chain, markers, signature, dates, bundleId, environment, version, expiry, device
    case fields
  }

  package enum Result: String, Sendable, Encodable {
    case passed, failed, skipped
  }

  package let name: Name
  package let result: Result
  package let detail: String
  /// The key of the nested payload that was checked, if it was not the outer one.
  package let within: String?
}

/// Collects the checks of one verification, for a person to read.
final class CheckLog {
  private(set) var checks: [Check] = []
  var within: String?

  func passed(_ name: Check.Name, _ detail: String) { add(name, .passed, detail) }

  func skipped(_ name: Check.Name, _ detail: String) { add(name, .skipped, detail) }

  func failed(_ failure: VerificationFailure) {
    let name: Check.Name =
      switch failure.code {
      case .invalidChain, .untrustedRoot, .xcodeNotTrusted: .chain
      case .missingMarker: .markers
      case .unsupportedAlgorithm, .invalidSignature: .signature
      case .certificateOutOfDate: .dates
      case .wrongBundleId: .bundleId
      case .wrongEnvironment: .environment
      case .wrongVersion: .version
      case .receiptExpired: .expiry
      case .wrongDevice: .device
      default: .format
      }
    add(name, .failed, failure.reason)
  }

  private func add(_ name: Check.Name, _ result: Check.Result, _ detail: String) {
    checks.append(Check(name: name, result: result, detail: detail, within: within))
  }
}
