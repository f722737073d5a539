import Foundation
import ShopbellReceipts
import ShopbellStore

/// What an `Inspector` found.
package struct Inspection: Sendable {
  package var kind: PayloadKind?
  package var checks: [VerificationTrace.Check] = []
  package var failure: VerificationFailure?
  /// The contents, if they could be read. They are only claims when there is a failure.
  package var payload: JSONValue?
  /// The payloads inside a notification, by their keys.
  package var nested: [String: JSONValue] = [:]
}

/// Finds the signed data in what someone pasted, and has a `StoreVerifier` explain its verdict.
package struct Inspector: Sendable {
  private let verifier: StoreVerifier
  private let version: String?
  private let deviceId: Data?

  package init(verifier: StoreVerifier, version: String? = nil, deviceId: Data? = nil) {
    (self.verifier, self.version, self.deviceId) = (verifier, version, deviceId)
  }

  /// - Parameter data: A binary receipt, or text in UTF-8.
  package func inspect(_ data: Data) -> Inspection {
    var found = Inspection()
    let trace = VerificationTrace()
    do {
      let input = try PastedInput(data)
      trace.passed(.format, input.form)
      switch input.content {
      case .receipt(let container):
        found.kind = .appReceipt
        found.payload = try? JSONDecoder().decode(
          JSONValue.self, from: PayloadJSON.encode(container.unverifiedReceipt()))
        _ = try verifier.verify(container, version: version, deviceId: deviceId, trace: trace)
      case .jws(let jws): try inspect(jws, into: &found, trace: trace)
      }
    } catch {
      trace.failed(error)
      found.failure = trace.within.map(error.inside) ?? error
    }
    found.checks = trace.checks
    return found
  }

  private func inspect(
    _ jws: CompactJWS, into found: inout Inspection, trace: VerificationTrace
  ) throws(VerificationFailure) {
    func check(_ jws: CompactJWS, _ payload: RawPayload) throws(VerificationFailure) {
      try verifier.check(jws, of: payload.kind, claiming: payload.origin, trace: trace)
      if let problem = payload.modelProblem {
        trace.skipped(.fields, "\(problem), so StoreVerifier would refuse it")
      }
    }

    let payload = try RawPayload(of: jws)
    (found.kind, found.payload) = (payload.kind, payload.json)
    try check(jws, payload)
    if version != nil { trace.skipped(.version, "--app-version applies to app receipts only") }
    try DeviceBinding.check(payload.json, deviceId: deviceId, trace: trace)

    for (key, kind, value) in payload.nested {
      trace.within = key
      let jws = try CompactJWS(value.string ?? "")
      let inner = try RawPayload(of: jws)
      found.nested[key] = inner.json
      if let actual = inner.kind, actual != kind { throw kind.mismatch(found: actual) }
      try check(jws, inner)
    }
  }
}
