import Foundation
import ShopbellEvents
import ShopbellStore

/// Signs a simulated store's payloads and receipts with a chain shaped like Apple's.
///
/// ```swift
/// let signer = try StoreSigner()
/// let verifier = StoreVerifier(
///   bundleId: "com.example.app", environments: [.sandbox], roots: [signer.rootCertificate])
/// ```
///
/// Only a verifier that is given ``rootCertificate`` accepts them. Any thread may use it.
public final class StoreSigner: PayloadSigner {
  private static let chainFile: String = "signing-chain.key"
  private static let receiptKeyFile: String = "receipt.key"
  private static let rootFile: String = "root.der"

  private let chain: SigningChain
  private let writer: JWSWriter
  private let folder: KeyFolder?
  /// Made for the first receipt.
  private let receiptSigner = Locked<Identity?>(nil)

  /// Makes a fresh chain that lives only in memory.
  public convenience init() throws { try self.init(chain: SigningChain(), folder: nil) }

  /// Loads the keys in a folder, and first makes them if it has never had any.
  ///
  /// Key files have mode 0600, and the root is beside them as `root.der`. Several processes may
  /// share the folder.
  ///
  /// - Throws: ``SigningFailure`` if a key file is damaged, or if `root.der` is there and its key
  ///   file is not. The files are left as they are.
  public convenience init(folder url: URL) throws {
    try self.init(folder: url, makesNewKeys: false)
  }

  /// Loads the keys in a folder, or replaces them.
  ///
  /// - Parameters:
  ///   - url: The folder.
  ///   - makesNewKeys: Whether to make new keys under a new root. The old files stay, with names
  ///     that end in `.old-1`, `.old-2` and so on.
  public convenience init(folder url: URL, makesNewKeys: Bool) throws {
    let folder = try KeyFolder(url)
    // The root goes first, so that a crash in between never looks like a lost key.
    if makesNewKeys { try folder.setAside([Self.rootFile, Self.receiptKeyFile, Self.chainFile]) }
    let chain = try folder.load(Self.chainFile, parse: SigningChain.init(pem:)) {
      () throws(SigningFailure) in
      // The root is written after its keys, and verifiers may trust it by now.
      if folder.contains(Self.rootFile) { throw folder.missing(Self.chainFile) }
      return try SigningChain().pem()
    }
    try folder.publish(chain.root.der, as: Self.rootFile)
    self.init(chain: chain, folder: folder)
  }

  private init(chain: SigningChain, folder: KeyFolder?) {
    self.chain = chain
    self.folder = folder
    let header = JWSHeader(certificates: chain.certificates.map(\.der))
    writer = JWSWriter(header: header, key: chain.signer.key)
  }

  /// A signer with the same keys whose certificates name `url`, and what must answer there.
  /// It is nil for a folder that version 1.0 made, which lacks the root's key.
  package func withResponder(at url: URL) throws -> (signer: StoreSigner, responder: OCSPResponder)?
  {
    guard let chain = try chain.naming(responder: url),
      let responder = try OCSPResponder(for: chain)
    else { return nil }
    return (StoreSigner(chain: chain, folder: folder), responder)
  }

  /// The certificate, in DER, that anchors both the JWS and the app receipts.
  public var rootCertificate: Data { chain.root.der }

  /// Signs a payload's JSON with ES256, and returns the compact JWS.
  public func sign(json: Data) -> String {
    do {
      return try writer.sign(json)
    } catch {
      preconditionFailure("A sound key fails to sign only when memory runs out: \(error)")
    }
  }

  /// Signs an app receipt, with its dates cut to whole seconds as Apple's are.
  ///
  /// The first receipt takes a moment, because it needs an RSA key.
  public func sign(_ receipt: AppReceipt, deviceId: Data? = nil) throws -> Data {
    let signer = try receiptSigner.withLock { kept in
      let signer = try kept ?? Identity(.signer, key: receiptKey(), issuer: chain.intermediate)
      kept = signer
      return signer
    }
    return try signer.signReceipt(
      receipt.encodedPayload(deviceId: deviceId),
      chain: [chain.intermediate.certificate, chain.root])
  }

  private func receiptKey() throws(SigningFailure) -> Key {
    guard let folder else { return try .makeRSA() }
    return try folder.load(Self.receiptKeyFile) { file in
      let key = PEM.contents(of: file).first.flatMap(Key.init(der:))
      return key.flatMap { $0.isRSA && $0.signs(for: $0) ? $0 : nil }
    } make: { () throws(SigningFailure) in
      try Key.makeRSA().privatePEM()
    }
  }
}
