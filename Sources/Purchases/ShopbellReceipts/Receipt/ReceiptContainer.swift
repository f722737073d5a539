import Foundation
import ShopbellStore

/// The PKCS #7 envelope of an app receipt, read but not judged.
///
/// OpenSSL's reader decodes every certificate every time, which is most of the cost of a receipt.
/// This one leaves them as bytes for the cache. It takes only the shape that Apple and Xcode
/// write, so that it never accepts what OpenSSL would refuse.
package struct ReceiptContainer {
  private static let mostCertificates: Int = 8

  let payload: ArraySlice<UInt8>
  let certificates: [ArraySlice<UInt8>]
  let issuerAndSerial: ArraySlice<UInt8>
  let digest: Digest
  let signature: ArraySlice<UInt8>

  package init(_ data: Data) throws(VerificationFailure) {
    try InputLimits.check(byteCount: data.count)
    var file = BERReader([UInt8](data)[...])
    guard file.isNext(.sequence) else { throw Self.notBinary(data) }
    var signedData = try Self.content(of: file.enterLast(.sequence), type: ObjectID.signedData)
    var fields = try signedData.enterLast(.sequence)
    try Self.requireVersion1(&fields)
    var digests = try fields.enter(.set)
    let announcedDigest = try Self.algorithm(&digests)
    try digests.finish()

    var content = try Self.content(of: fields.enter(.sequence), type: ObjectID.data)
    payload = try content.readOctets()
    try content.finish()
    certificates = try Self.certificates(in: fields.enter(.context0))

    var signers = try fields.enterLast(.set)
    var signer = try signers.enterLast(.sequence)
    try Self.requireVersion1(&signer)
    issuerAndSerial = try signer.read(.sequence)
    guard try Self.algorithm(&signer) == announcedDigest else {
      throw BERReader.damaged("it names two digests")
    }
    guard !signer.isNext(.context0) else {
      throw VerificationFailure(
        .unsupportedAlgorithm, "the signature covers extra attributes, which a receipt's never does"
      )
    }
    digest = try Self.digest(announcedDigest, signedWith: Self.algorithm(&signer))
    signature = try signer.read(.octets)
    try signer.finish()
  }

  /// What the receipt claims.
  package func unverifiedReceipt() throws(VerificationFailure) -> AppReceipt {
    try AppReceipt(payload: payload)
  }

  private static func notBinary(_ data: Data) -> VerificationFailure {
    if data.isEmpty { return VerificationFailure(.malformed, "the receipt is empty") }
    let remedy =
      data.starts(with: "eyJ".utf8)
      ? "it looks like a JWS, which verify(_:jws:) takes" : "if it is base64, decode it first"
    return VerificationFailure(.malformed, "this is not an app receipt in binary form; \(remedy)")
  }

  private static func content(
    of info: BERReader, type: ArraySlice<UInt8>
  ) throws(VerificationFailure) -> BERReader {
    var info = info
    guard info.isNext(.objectId), try info.read(.objectId) == type, !info.isAtEnd else {
      throw VerificationFailure(
        .malformed, "this is not an app receipt: it is not PKCS #7 signed data with content")
    }
    return try info.enterLast(.context0)
  }

  private static func requireVersion1(_ reader: inout BERReader) throws(VerificationFailure) {
    guard try reader.read(.integer) == [1] else { throw BERReader.damaged("its version is not 1") }
  }

  private static func certificates(
    in list: BERReader
  ) throws(VerificationFailure) -> [ArraySlice<UInt8>] {
    var list = list
    var certificates: [ArraySlice<UInt8>] = []
    while !list.isAtEnd {
      guard certificates.count < mostCertificates else {
        throw VerificationFailure(
          .invalidChain, "the receipt has more than \(mostCertificates) certificates")
      }
      certificates.append(try list.readWhole(.sequence))
    }
    return certificates
  }

  private static func algorithm(
    _ reader: inout BERReader
  ) throws(VerificationFailure) -> ArraySlice<UInt8> {
    var algorithm = try reader.enter(.sequence)
    let id = try algorithm.read(.objectId)
    if !algorithm.isAtEnd { try algorithm.enterLast(.null).finish() }
    return id
  }

  private static func digest(
    _ id: ArraySlice<UInt8>, signedWith scheme: ArraySlice<UInt8>
  ) throws(VerificationFailure) -> Digest {
    switch (id, scheme) {
    case (ObjectID.sha256, ObjectID.rsa), (ObjectID.sha256, ObjectID.sha256WithRSA): return .sha256
    case (ObjectID.sha1, ObjectID.rsa), (ObjectID.sha1, ObjectID.sha1WithRSA): return .sha1
    default:
      throw VerificationFailure(
        .unsupportedAlgorithm, "the receipt is not signed with RSA over SHA-1 or SHA-256")
    }
  }
}

private enum ObjectID {
  /// 1.2.840.113549.1
  private static let pkcs: ArraySlice<UInt8> = [0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01]

  static let data: ArraySlice<UInt8> = pkcs + [7, 1]
  static let signedData: ArraySlice<UInt8> = pkcs + [7, 2]
  static let rsa: ArraySlice<UInt8> = pkcs + [1, 1]
  static let sha1WithRSA: ArraySlice<UInt8> = pkcs + [1, 5]
  static let sha256WithRSA: ArraySlice<UInt8> = pkcs + [1, 11]
  /// 1.3.14.3.2.26
  static let sha1: ArraySlice<UInt8> = [0x2B, 14, 3, 2, 26]
  /// 2.16.840.1.101.3.4.2.1
  static let sha256: ArraySlice<UInt8> = [0x60, 0x86, 0x48, 1, 101, 3, 4, 2, 1]
}
