import Foundation

/// A payload whose copy on a device says which device it is for.
package protocol DeviceBoundPayload: SignedPayload {
  var deviceVerification: String? { get set }
  var deviceVerificationNonce: UUID? { get set }
}

extension TransactionInfo: DeviceBoundPayload {}
extension RenewalInfo: DeviceBoundPayload {}
extension AppTransactionInfo: DeviceBoundPayload {}

/// A signer that can also make the digest that ties a payload to a device.
package protocol DeviceBindingSigner: PayloadSigner {
  /// The value of a payload's `deviceVerification`.
  func deviceVerification(nonce: UUID, deviceId: UUID) -> String?
}
