import Foundation
import ShopbellStore

/// The digests that tie signed data to the device it was issued for.
package enum DeviceBinding {
  /// SHA-1 even in a SHA-256 receipt, and over the bundle id with its tag and length.
  static func receiptHash(deviceId: Data, opaqueValue: Data, bundleId: String) -> Data? {
    Digest.sha1.hash(deviceId + opaqueValue + DER.text(bundleId)).map { Data($0) }
  }

  static func check(
    _ receipt: AppReceipt, deviceId: Data?, trace: VerificationTrace?
  ) throws(VerificationFailure) {
    guard let deviceId else {
      trace?.skipped(.device, "pass --device-id to check it")
      return
    }
    guard let salt = receipt.opaqueValue, let hash = receipt.deviceHash,
      hash == receiptHash(deviceId: deviceId, opaqueValue: salt, bundleId: receipt.bundleId)
    else {
      throw VerificationFailure(
        .wrongDevice,
        "the receipt is for another device; the id is the 16 bytes of identifierForVendor on iOS, "
          + "and the 6 bytes of the MAC address on a Mac")
    }
    trace?.passed(.device, "it was issued to this device")
  }

  /// Checks a JWS payload of any kind, as `belongs(toDevice:)` does for the models.
  package static func check(
    _ payload: JSONValue, deviceId: Data?, trace: VerificationTrace
  ) throws(VerificationFailure) {
    let verification = payload["deviceVerification"]?.string
    guard let deviceId else {
      if verification != nil { trace.skipped(.device, "pass --device-id to check it") }
      return
    }
    let nonce = payload["deviceVerificationNonce"]?.string.flatMap(UUID.init(uuidString:))
    guard deviceId.count == 16,
      matches(
        verification, nonce: nonce,
        deviceId: deviceId.withUnsafeBytes { UUID(uuid: $0.loadUnaligned(as: uuid_t.self)) })
    else {
      throw VerificationFailure(
        .wrongDevice,
        verification == nil
          ? "this copy is tied to no device, like all that servers get; leave out --device-id"
          : "it is for another device; the id is the UUID in AppStore.deviceVerificationID")
    }
    trace.passed(.device, "it was issued to this device")
  }

  static func matches(_ verification: String?, nonce: UUID?, deviceId: UUID) -> Bool {
    guard let verification, let nonce else { return false }
    return digest(nonce: nonce, deviceId: deviceId) == verification
  }

  fileprivate static func digest(nonce: UUID, deviceId: UUID) -> String? {
    let text = (nonce.uuidString + deviceId.uuidString).lowercased()
    return Digest.sha384.hash(Data(text.utf8)).map { Data($0).base64EncodedString() }
  }
}

extension StoreSigner: DeviceBindingSigner {
  package func deviceVerification(nonce: UUID, deviceId: UUID) -> String? {
    DeviceBinding.digest(nonce: nonce, deviceId: deviceId)
  }
}

extension Verified where Payload == TransactionInfo {
  /// Whether this copy was issued to the device with this `AppStore.deviceVerificationID`.
  ///
  /// Copies from the Server API belong to no device.
  public func belongs(toDevice id: UUID) -> Bool {
    DeviceBinding.matches(
      payload.deviceVerification, nonce: payload.deviceVerificationNonce, deviceId: id)
  }
}

extension Verified where Payload == AppTransactionInfo {
  /// Whether this copy was issued to the device with this `AppStore.deviceVerificationID`.
  ///
  /// Copies from the Server API belong to no device.
  public func belongs(toDevice id: UUID) -> Bool {
    DeviceBinding.matches(
      payload.deviceVerification, nonce: payload.deviceVerificationNonce, deviceId: id)
  }
}
