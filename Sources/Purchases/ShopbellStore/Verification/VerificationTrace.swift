/// The checks that one verification made, in order, for a person to read.
package final class VerificationTrace {
  /// One step of a verification, and how it went.
  package struct Check: Sendable, Hashable, Encodable {
    package let name: Name
    package let result: Result
    package let detail: String
    /// The key of the nested payload that was checked, if it was not the outer one.
    package let within: String?
  }

  package enum Name: String, Sendable, Encodable {
    case format, chain, markers, signature, dates, bundleId, environment, version, expiry, device
    case fields
  }

  package enum Result: String, Sendable, Encodable {
    case passed, failed, skipped
  }

  package private(set) var checks: [Check] = []
  /// The key of the nested payload that the next checks are about.
  package var within: String?

  package init() {}

  package func passed(_ name: Name, _ detail: String) { add(name, .passed, detail) }

  package func skipped(_ name: Name, _ detail: String) { add(name, .skipped, detail) }

  package func failed(_ failure: VerificationFailure) {
    let name: Name =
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

  private func add(_ name: Name, _ result: Result, _ detail: String) {
    checks.append(Check(name: name, result: result, detail: detail, within: within))
  }
}
