import Foundation
import ShopbellStore

extension Inspector {
  func inspect(
    _ jws: CompactJWS, into found: inout Inspection, log: CheckLog
  ) throws(VerificationFailure) {
    let payload = try RawPayload(of: jws)
    (found.kind, found.payload) = (payload.kind, payload.json)
    try check(jws, payload, log: log)
    if version != nil { log.skipped(.version, "--app-version applies to app receipts only") }
    try checkDevice(of: payload, log: log)

    for (key, kind, value) in payload.nested {
      log.within = key
      let jws = try CompactJWS(value.string ?? "")
      let inner = try RawPayload(of: jws)
      found.nested[key] = inner.json
      if let actual = inner.kind, actual != kind { throw kind.mismatch(found: actual) }
      try check(jws, inner, log: log)
    }
  }

  private func check(
    _ jws: CompactJWS, _ payload: RawPayload, log: CheckLog
  ) throws(VerificationFailure) {
    try signedData.authenticate(
      jws, date: payload.signedDate ?? now, isDated: payload.signedDate != nil,
      environment: payload.environment, log: log)
    if payload.bundleId == nil, payload.kind == .renewalInfo || payload.kind == nil {
      log.skipped(.bundleId, "the payload names no app, as renewal info never does")
    } else {
      try checkBundleId(payload.bundleId, log: log)
    }
    try checkEnvironment(payload.environment, log: log)
    if let problem = payload.modelProblem {
      log.skipped(.fields, "\(problem), so StoreVerifier would refuse it")
    }
  }

  private func checkDevice(of payload: RawPayload, log: CheckLog) throws(VerificationFailure) {
    let verification = payload.json["deviceVerification"]?.string
    guard let deviceId else {
      if verification != nil { log.skipped(.device, "pass --device-id to check it") }
      return
    }
    let nonce = payload.json["deviceVerificationNonce"]?.string.flatMap(UUID.init(uuidString:))
    guard deviceId.count == 16,
      DeviceBinding.matches(
        verification, nonce: nonce,
        deviceId: deviceId.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) })
    else {
      throw VerificationFailure(
        .wrongDevice,
        verification == nil
          ? "this copy is tied to no device, like all that servers get; leave out --device-id"
          : "it is for another device; the id is the UUID in AppStore.deviceVerificationID")
    }
    log.passed(.device, "it was issued to this device")
  }
}
