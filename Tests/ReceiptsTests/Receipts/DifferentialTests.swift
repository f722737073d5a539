internal import COpenSSL
import Foundation
import ShopbellStore
import TestSupport
import Testing

@testable import ShopbellReceipts

/// We read the container ourselves, and must never accept a payload that OpenSSL refuses.
struct DifferentialTests {
  @Test func onOurOwnReceipts() throws {
    let der = try signer.sign(receipt())
    let trees = [ASN1Node(der), ASN1Node(der).asXcodeWould(pieceSize: 64)]
    var random = SplitMix64(seed: 1)
    let mutants = (0..<1500).map { step in
      let tree = trees[step % 2]
      return step % 3 == 0
        ? tree.encoded.mutated(using: &random) : tree.mutated(using: &random).encoded
    }
    // Many re-encodings are harmless. Unless some pass, the comparison shows nothing.
    #expect(try compare(mutants, root: signer.rootCertificate) > 100)
  }

  @Test(.enabled(if: Corpus.url != nil)) func onRealReceipts() throws {
    let manifest = try Manifest.receipts.get()
    var random = SplitMix64(seed: 2)
    for entry in manifest.contents["receipts"]!.items where entry["decoded_bytes"]!.integer! < 7000
    {
      let data = try manifest.receipt(entry)
      var mutants = [data] + (0..<30).map { _ in data.mutated(using: &random) }
      if data[1] != 0x80 {
        let tree = ASN1Node(data)
        mutants += (0..<20).map { _ in tree.mutated(using: &random).encoded }
      }
      #expect(try compare(mutants, root: manifest.data(entry["root"])) > 0)
    }
  }

  /// Returns how many we accepted.
  func compare(_ receipts: [Data], root: Data) throws -> Int {
    let ours = ReceiptAuthenticator(roots: TrustedRoots(adding: [root], trustsXcodeReceipts: false))
    let anchor = try #require(Certificate(der: root))
    return receipts.count { data in
      guard let container = try? ReceiptContainer(data),
        let contents = try? ours.authenticate(container)
      else { return false }
      let theirs = payloadFromOpenSSL(data, root: anchor, date: contents.creationDate)
      #expect(theirs == Data(container.payload), "\(data.base64EncodedString())")
      return true
    }
  }

  func payloadFromOpenSSL(_ data: Data, root: Certificate, date: Date) -> Data? {
    let (store, output) = (X509_STORE_new(), BIO_new(BIO_s_mem()))
    let container = [UInt8](data).withUnsafeBufferPointer { bytes in
      var cursor = bytes.baseAddress
      return d2i_PKCS7(nil, &cursor, bytes.count)
    }
    defer {
      PKCS7_free(container)
      BIO_free(output)
      X509_STORE_free(store)
      ERR_clear_error()
    }
    X509_STORE_add_cert(store, root.x509)
    X509_STORE_set_purpose(store, X509_PURPOSE_ANY)
    X509_VERIFY_PARAM_set_time(X509_STORE_get0_param(store), Int(date.timeIntervalSince1970))
    guard PKCS7_verify(container, nil, store, nil, output, 0) == 1 else { return nil }
    var payload = [UInt8](repeating: 0, count: data.count)
    let count = BIO_read(output, &payload, Int32(data.count))
    return Data(payload.prefix(Int(count)))
  }
}
