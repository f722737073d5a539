import Foundation
import ShopbellStore

/// Ties the payloads that reach one device to that device, as the App Store does.
///
/// The digest takes cryptography, so a store with no signer leaves its payloads as they are.
struct DeviceStamp: Sendable {
  private let simulator: StoreSimulator
  private let signer: (any DeviceBindingSigner)?
  private let nonce: UUID
  private let digest: String?
  /// What StoreKit calls `AppStore.deviceVerificationID`.
  let deviceId: UUID

  init(for device: DeviceKey, in simulator: StoreSimulator) {
    let (ids, signer) = simulator.store.changeUnstored { ($0.state.ids.scheme, $0.payloads.signer) }
    // Notifications take their UUIDs from the positive counts.
    let count = -2 * (device.customer.index << 12 + device.place + 1)
    (deviceId, nonce) = (ids.uuid(count), ids.uuid(count + 1))
    (self.simulator, self.signer) = (simulator, signer as? any DeviceBindingSigner)
    digest = self.signer?.deviceVerification(nonce: nonce, deviceId: deviceId)
  }

  func apply(to update: StoreUpdate) -> StoreUpdate {
    var update = update
    update.transactions = update.transactions.map(apply)
    update.revocations = update.revocations.map(apply)
    update.amendments = update.amendments.map(apply)
    return update
  }

  func apply<Payload: DeviceBoundPayload>(to signed: Signed<Payload>) -> Signed<Payload> {
    guard let signer else { return signed }
    var payload = signed.unverifiedPayload
    (payload.deviceVerification, payload.deviceVerificationNonce) = (digest, nonce)
    let stamped = Signed(payload, signer: signer)
    return simulator.store.changeUnstored { $0.deliveries.forDevice(stamped) }
  }
}
