import Foundation
import ShopbellStore

// Apple declares these three times over, and so has no protocol for an app to name.

extension VerificationResult<Transaction> {
  /// When the store signed it.
  public var signedDate: Date { unsafePayloadValue.signedDate }
  /// The transaction as a compact JWS, to send to a server.
  public var jwsRepresentation: String { unsafePayloadValue.signed.jws }
  /// The JSON of the JWS's header.
  public var headerData: Data { part(of: jwsRepresentation) { try $0.header() } }
  /// The JSON of the JWS's payload.
  public var payloadData: Data { part(of: jwsRepresentation) { try $0.payload() } }
  /// The JWS's signature. It is empty if the store has no signer.
  public var signatureData: Data { part(of: jwsRepresentation) { try $0.signature() } }
  /// The bytes that the signature covers.
  public var signedData: Data { part(of: jwsRepresentation) { Data($0.signingInput) } }
  /// The digest that ties it to this device. It is empty if the store has no signer.
  public var deviceVerification: Data { unsafePayloadValue.deviceVerification }
  /// The nonce in that digest.
  public var deviceVerificationNonce: UUID { unsafePayloadValue.deviceVerificationNonce }
}

extension VerificationResult<Product.SubscriptionInfo.RenewalInfo> {
  /// When the store signed it.
  public var signedDate: Date { unsafePayloadValue.signedDate }
  /// The renewal info as a compact JWS, to send to a server.
  public var jwsRepresentation: String { unsafePayloadValue.signed.jws }
  /// The JSON of the JWS's header.
  public var headerData: Data { part(of: jwsRepresentation) { try $0.header() } }
  /// The JSON of the JWS's payload.
  public var payloadData: Data { part(of: jwsRepresentation) { try $0.payload() } }
  /// The JWS's signature. It is empty if the store has no signer.
  public var signatureData: Data { part(of: jwsRepresentation) { try $0.signature() } }
  /// The bytes that the signature covers.
  public var signedData: Data { part(of: jwsRepresentation) { Data($0.signingInput) } }
  /// The digest that ties it to this device. It is empty if the store has no signer.
  public var deviceVerification: Data { unsafePayloadValue.deviceVerification }
  /// The nonce in that digest.
  public var deviceVerificationNonce: UUID { unsafePayloadValue.deviceVerificationNonce }
}

extension VerificationResult<AppTransaction> {
  /// When the store signed it.
  public var signedDate: Date { unsafePayloadValue.signedDate }
  /// The app transaction as a compact JWS, to send to a server.
  public var jwsRepresentation: String { unsafePayloadValue.signed.jws }
  /// The JSON of the JWS's header.
  public var headerData: Data { part(of: jwsRepresentation) { try $0.header() } }
  /// The JSON of the JWS's payload.
  public var payloadData: Data { part(of: jwsRepresentation) { try $0.payload() } }
  /// The JWS's signature. It is empty if the store has no signer.
  public var signatureData: Data { part(of: jwsRepresentation) { try $0.signature() } }
  /// The bytes that the signature covers.
  public var signedData: Data { part(of: jwsRepresentation) { Data($0.signingInput) } }
  /// The digest that ties it to this device. It is empty if the store has no signer.
  public var deviceVerification: Data { unsafePayloadValue.deviceVerification }
  /// The nonce in that digest.
  public var deviceVerificationNonce: UUID { unsafePayloadValue.deviceVerificationNonce }
}

private func part(of jws: String, _ read: (CompactJWS) throws -> Data) -> Data {
  (try? read(CompactJWS(jws))) ?? Data()
}

extension DeviceBoundPayload {
  var deviceDigest: Data { deviceVerification.flatMap { Data(base64Encoded: $0) } ?? Data() }

  var deviceNonce: UUID {
    deviceVerificationNonce ?? UUID(uuid: (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
  }
}
