import Foundation
import ShopbellReceipts
import ShopbellStore
import TestSupport
import Testing

struct StoreSignerTests {
  @Test func keepsItsKeysPrivatelyAndMakesTheRSAKeyLate() throws {
    let parent = try TemporaryFolder()
    let folder = parent.file("new/keys")
    func files() throws -> [String] {
      try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
    }
    let first = try StoreSigner(folder: folder)
    #expect(try files() == ["root.der", "signing-chain.key"])
    _ = try first.sign(receipt())
    #expect(try files() == ["receipt.key", "root.der", "signing-chain.key"])
    for name in ["receipt.key", "signing-chain.key"] {
      let attributes = try FileManager.default.attributesOfItem(atPath: "\(folder.path)/\(name)")
      #expect(attributes[.posixPermissions] as? Int == 0o600)
    }

    let second = try StoreSigner(folder: folder)
    let verifier = makeVerifier(roots: [try Data(contentsOf: folder.appending(path: "root.der"))])
    #expect(second.rootCertificate == first.rootCertificate)
    #expect(verifier.refusal(of: Signed(transaction(), signer: second).jws) == nil)
    #expect(verifier.refusal(of: try second.sign(receipt())) == nil)
    withExtendedLifetime(parent) {}
  }

  @Test func aLostKeyIsRefusedUntilNewOnesAreAskedFor() throws {
    let folder = try TemporaryFolder()
    let root = try StoreSigner(folder: folder.url).rootCertificate
    try FileManager.default.removeItem(at: folder.file("signing-chain.key"))
    let failure = #expect(throws: SigningFailure.self) { try StoreSigner(folder: folder.url) }
    #expect(failure?.code == .missingKeyFile)
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder.url.path) == ["root.der"])

    let second = try StoreSigner(folder: folder.url, makesNewKeys: true).rootCertificate
    #expect(try second != root && StoreSigner(folder: folder.url).rootCertificate == second)
    let keys = try Data(contentsOf: folder.file("signing-chain.key"))
    #expect(try StoreSigner(folder: folder.url, makesNewKeys: true).rootCertificate != second)
    let kept = try ["root.der.old-1", "root.der.old-2", "signing-chain.key.old-2"].map {
      try Data(contentsOf: folder.file($0))
    }
    #expect(kept == [root, second, keys])
  }

  @Test func aFailureHasAStableCode() throws {
    let folder = try TemporaryFolder()
    let file = try folder.write("oops", to: "file")
    #expect(
      #expect(throws: SigningFailure.self) { try StoreSigner(folder: file) }?.code == .fileSystem)
    let failure = #expect(throws: SigningFailure.self) {
      try OfferSigner(keyId: "K", privateKey: Data("oops".utf8))
    }
    #expect(failure?.code == .invalidKey)
    withExtendedLifetime(folder) {}
  }

  @Test func signersThatStartTogetherAfterACrashShareOneChain() async throws {
    let folder = try TemporaryFolder()
    try folder.write("-----BEGIN CERT", to: "signing-chain.key.new")
    let roots = await onThreads(8) { _ in try? StoreSigner(folder: folder.url).rootCertificate }
    #expect(Set(roots) == [try Data(contentsOf: folder.file("root.der"))])
  }

  @Test func aDamagedFileIsNamedAndLeftAlone() throws {
    let folder = try TemporaryFolder()
    let root = try StoreSigner(folder: folder.url).rootCertificate
    let good = try Data(contentsOf: folder.file("signing-chain.key"))
    for damaged in [Data(), good.prefix(good.count / 2), good.dropLast(40)] {
      let file = try folder.write(damaged, to: "signing-chain.key")
      let failure = #expect(throws: SigningFailure.self) { try StoreSigner(folder: folder.url) }
      #expect(failure?.description.hasPrefix("\(file.path) is damaged") == true)
      #expect(failure?.code == .damagedKeyFile)
      // `Data(contentsOf:)` leaks on an empty file, which the address sanitizer reports.
      #expect(try FileHandle(forReadingFrom: file).readToEnd() ?? Data() == damaged)
    }

    var random = SplitMix64(seed: 3)
    for _ in 0..<100 {
      try folder.write(good.mutated(using: &random), to: "signing-chain.key")
      guard let loaded = try? StoreSigner(folder: folder.url) else { continue }
      #expect(
        makeVerifier(roots: [root]).refusal(of: Signed(transaction(), signer: loaded).jws) == nil)
    }

    try folder.write(good, to: "signing-chain.key")
    try folder.write("oops", to: "receipt.key")
    #expect(throws: SigningFailure.self) { try StoreSigner(folder: folder.url).sign(receipt()) }
    #expect(try Data(contentsOf: folder.file("receipt.key")) == Data("oops".utf8))
  }

  @Test(.enabled(if: Executable.python != nil)) func applesLibraryAcceptsItsJWS() async throws {
    let folder = try TemporaryFolder()
    try folder.write(signer.rootCertificate, to: "root.der")
    let script = """
      import sys
      from appstoreserverlibrary.models.Environment import Environment
      from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier
      v = SignedDataVerifier([open("root.der", "rb").read()], False, Environment.SANDBOX, sys.argv[1])
      outer = v.verify_and_decode_notification(sys.stdin.read())
      bought = v.verify_and_decode_signed_transaction(outer.data.signedTransactionInfo)
      renewal = v.verify_and_decode_renewal_info(outer.data.signedRenewalInfo)
      print(outer.subtype.name, bought.type.name, bought.price, bought.signedDate, renewal.autoRenewStatus.name)
      """
    let jws = Signed(notification(), signer: signer).jws
    let result = try await Executable.python!.run(
      ["-c", script, bundleId], input: Data(jws.utf8), in: folder.url)
    #expect(
      result.output == "INITIAL_BUY AUTO_RENEWABLE_SUBSCRIPTION 4990 1801389600000 ON\n",
      "\(result.errors)")
    withExtendedLifetime(folder) {}
  }
}
