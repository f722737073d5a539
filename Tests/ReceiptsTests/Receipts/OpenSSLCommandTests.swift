import Foundation
import ShopbellStore
import TestSupport
import Testing

@testable import ShopbellReceipts

/// Our reader and our writer, each against OpenSSL's command line.
@Suite(.enabled(if: Executable.system("openssl") != nil)) struct OpenSSLCommandTests {
  let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  func openssl(_ line: String, input: Data) async throws -> Data {
    let words = line.split(separator: " ").map(String.init)
    let result = try await Executable.system("openssl")!.run(words, input: input, in: folder.url)
    try #require(result.status == 0, "\(result.errors)")
    return result.outputData
  }

  @Test func opensslAcceptsOurReceiptUnderItsStrictProfile() async throws {
    try folder.write(PEM.encode(signer.rootCertificate, label: "CERTIFICATE"), to: "root.pem")
    let device = Data(1...6)
    let data = try signer.sign(receipt { $0.opaqueValue = Data(7...9) }, deviceId: device)
    let payload = try await openssl(
      "cms -verify -inform DER -binary -x509_strict -CAfile root.pem", input: data)
    let hashed = device + Data(7...9) + [0x0C, 15] + bundleId.utf8
    let hash = try await openssl("dgst -sha1 -binary", input: hashed)
    // Type 5, version 1, then 20 bytes.
    #expect(payload.range(of: [2, 1, 5, 2, 1, 1, 4, 20] + hash) != nil)
    // Type 1704, version 1, then an IA5String.
    #expect(
      payload.range(
        of: Data([2, 2, 6, 0xA8, 2, 1, 1, 4, 22, 0x16, 20]) + "2027-01-31T10:00:00Z".utf8) != nil)
  }

  @Test(arguments: [
    ("-noattr -md sha1", nil), ("-noattr -md sha256", nil), ("-noattr -stream", nil),
    ("-noattr -md sha512", VerificationFailure.Code.unsupportedAlgorithm),
    ("-md sha256", .unsupportedAlgorithm),
  ])
  func weReadWhatOpenSSLSigns(options: String, code: VerificationFailure.Code?) async throws {
    let chain = try TestChain()
    let leaf = PEM.encode(chain.receiptSigner.certificate.der, label: "CERTIFICATE")
    try folder.write(leaf + TestChain.rsaKey.privatePEM(), to: "signer.pem")
    try folder.write(PEM.encode(chain.x5c[1], label: "CERTIFICATE"), to: "chain.pem")
    let data = try await openssl(
      "cms -sign -binary -nodetach -outform DER -signer signer.pem -certfile chain.pem \(options)",
      input: Data(receipt().encodedPayload(deviceId: nil)))
    #expect(chain.verifier.refusal(of: data) == code)
  }
}
