import InspectionKit
import ShopbellReceipts
import ShopbellStore

/// What `shopbell verify --json` prints.
struct JSONVerdict: Encodable {
  let valid: Bool
  let kind: String
  let checks: [VerificationTrace.Check]
  let code: VerificationFailure.Code?
  let reason: String?
  let payload: JSONValue?
  let nested: [String: JSONValue]?

  init(_ inspection: Inspection) {
    valid = inspection.failure == nil
    kind = inspection.kind?.rawValue ?? "unknown"
    checks = inspection.checks
    code = inspection.failure?.code
    reason = inspection.failure?.reason
    // A script that forgets to look at `valid` must find nothing to grant.
    payload = valid ? inspection.payload : nil
    nested = valid && !inspection.nested.isEmpty ? inspection.nested : nil
  }
}
