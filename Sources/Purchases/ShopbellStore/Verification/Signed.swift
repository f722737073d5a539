import Synchronization

/// A payload in a JWS that nobody has checked yet. A ``PayloadVerifier`` turns it into a
/// ``Verified`` one.
///
/// ```swift
/// let transaction = try verifier.verify(Signed<TransactionInfo>(jws: text))
/// ```
///
/// It is coded as its JWS string, and two values are equal when those strings are.
public struct Signed<Payload: SignedPayload>: Sendable {
  private final class Storage: Sendable {
    let payload: Payload
    let source: JWSSource
    let jws = AtomicLazyReference<JWSText>()

    init(_ payload: Payload, _ source: JWSSource) {
      self.payload = payload
      self.source = source
    }
  }

  private let storage: Storage

  /// Reads a compact JWS without judging its signature. It must be exactly as it was signed, with
  /// no quotes or white space.
  ///
  /// - Throws: A failure if the text is not a JWS, or holds another kind of payload.
  public init(jws: String) throws(VerificationFailure) {
    let payload = try PayloadJSON.decode(Payload.self, from: CompactJWS(jws).payload())
    storage = Storage(payload, .received(jws))
  }

  /// Wraps a payload, which is encoded and signed only when ``jws`` is first read.
  ///
  /// Without a signer the JWS is an unsigned one, which only ``LocalTestingVerifier`` accepts.
  public init(_ payload: Payload, signer: (any PayloadSigner)?) {
    storage = Storage(payload, signer.map(JWSSource.signedOnDemand) ?? .unsigned)
  }

  private init(storage: Storage) { self.storage = storage }

  /// What the payload claims. Anyone can write one, so grant nothing on its word.
  public var unverifiedPayload: Payload { storage.payload }

  /// The compact JWS, to keep or to send to a server. It is the same every time.
  public var jws: String {
    if case .received(let jws) = storage.source { return jws }
    return (storage.jws.load() ?? storage.jws.storeIfNil(JWSText(makeJWS()))).value
  }

  private func makeJWS() -> String {
    switch storage.source {
    case .received(let jws): jws
    case .signedOnDemand(let signer): signer.sign(json: PayloadJSON.encode(storage.payload))
    case .unsigned: CompactJWS.unsigned(payload: PayloadJSON.encode(storage.payload))
    case .broken(let original): CompactJWS.breakingSignature(of: original())
    }
  }

  /// The same payload under a signature that does not match it.
  package func withBrokenSignature() -> Signed {
    Signed(storage: Storage(storage.payload, .broken { jws }))
  }

  /// Whether the JWS openly has no signature, answered without making the JWS.
  var isUnsigned: Bool {
    switch storage.source {
    case .received(let jws): CompactJWS.isUnsigned(jws)
    case .unsigned: true
    case .signedOnDemand, .broken: false
    }
  }
}

// These stand outside `Signed` so that they are not generic, which would slow each init and deinit.
private enum JWSSource: Sendable {
  case received(String)
  case signedOnDemand(any PayloadSigner)
  case unsigned
  case broken(original: @Sendable () -> String)
}

private final class JWSText: Sendable {
  let value: String
  init(_ value: String) { self.value = value }
}

extension Signed: Hashable {
  /// Whether both have the same JWS.
  public static func == (left: Signed, right: Signed) -> Bool {
    if left.storage === right.storage { return true }
    let (first, second) = (left.unverifiedPayload, right.unverifiedPayload)
    if case (.unsigned, .unsigned) = (left.storage.source, right.storage.source), first == second {
      return true
    }
    return first.origin.subject == second.origin.subject && left.jws == right.jws
  }

  /// Hashes the payload's id, so that nothing has to be signed.
  public func hash(into hasher: inout Hasher) { hasher.combine(unverifiedPayload.origin.subject) }
}

extension Signed: Codable, WireValue {
  /// Reads a JWS string.
  public init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    let jws = try container.decode(String.self)
    do {
      try self.init(jws: jws)
    } catch {
      throw DecodingError.dataCorruptedError(in: container, debugDescription: error.reason)
    }
  }

  /// Writes the JWS string.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(jws)
  }
}
