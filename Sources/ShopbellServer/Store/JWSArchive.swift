import Foundation
import ShopbellSimulator
import ShopbellStore

/// A JWS taken apart, in about a tenth of its size. Only a ``JWSArchive`` can read it.
struct ArchivedJWS: Codable {
  /// The number of its header among the shared texts.
  fileprivate let header: Int
  /// Its JSON, with a number for each name and an empty string for each JWS within.
  fileprivate let payload: String
  /// Empty until it is signed.
  fileprivate let signature: String
  fileprivate let nested: [ArchivedJWS]?

  var isSigned: Bool { !signature.isEmpty }

  func mentions(_ value: String) -> Bool { payload.contains(value) }
}

/// Keeps notifications small, and gives each back byte for byte.
///
/// A notification is 11 KB, nearly all of it three copies of the certificate chain, in base64 once
/// or twice over. The archive keeps each header and each JSON name once. It keeps the signatures
/// too, because signing again would give other bytes.
final class JWSArchive {
  private struct SharedText: KeyedRow {
    static var kind: RecordKind { .sharedText }

    let text: String
  }

  private typealias Piece = ArraySlice<UInt8>

  private let texts: RowTable<SharedText>
  private var numbers: [String: Int] = [:]

  init(_ journal: Journal) {
    texts = RowTable(journal)
    texts.didChange = { [unowned self] key, row, exists in
      numbers[row.text] = exists ? key.index : nil
    }
  }

  func archive(_ jws: String) throws -> ArchivedJWS {
    let parts = try CompactJWS(jws)
    var nested: [ArchivedJWS] = []
    let payload = try Self.rewrite(
      [UInt8](parts.payload()), name: { ($0, String(number(of: $0))) },
      jws: { jws in
        nested.append(try archive(jws))
        return ""
      })
    return ArchivedJWS(
      header: number(of: String(decoding: parts.encodedHeader, as: UTF8.self)),
      payload: String(decoding: payload, as: UTF8.self),
      signature: Base64URL.encode(try parts.signature()), nested: nested.isEmpty ? nil : nested)
  }

  /// The JWS as it was archived. If it had no signature, `signer` now gives it one.
  func jws(of archived: ArchivedJWS, signer: any PayloadSigner) throws -> String {
    var nested = (archived.nested ?? [])[...]
    let payload = try Self.rewrite(
      Array(archived.payload.utf8),
      name: { number in
        let name = try text(numbered: Int(number))
        return (name, name)
      }, jws: { _ in try nested.popFirst().map { try jws(of: $0, signer: signer) } ?? "" })
    guard archived.isSigned else { return signer.sign(json: Data(payload)) }
    let header = try text(numbered: archived.header)
    return "\(header).\(Base64URL.encode(Data(payload))).\(archived.signature)"
  }

  private func number(of text: String) -> Int {
    numbers[text] ?? texts.append(SharedText(text: text)).index
  }

  private func text(numbered number: Int?) throws -> String {
    guard let key = number.map(RowKey<SharedText>.init), texts.contains(key) else {
      throw ActionError.missingRecords
    }
    return texts[key].text
  }

  /// Replaces each name in compact JSON, and the value of each `signed…Info`.
  ///
  /// Between quotes, a name is what comes before a colon. A quote within a value can pass for the
  /// end of a name, which does no harm, because it does so again on the way back.
  private static func rewrite(
    _ json: [UInt8], name rename: (String) throws -> (plain: String, written: String),
    jws replace: (String) throws -> String
  ) throws -> [UInt8] {
    let (quote, colon) = (UInt8(ascii: "\""), UInt8(ascii: ":"))
    var pieces: [Piece] = json.split(separator: quote, omittingEmptySubsequences: false)
    for place in pieces.indices.dropLast()
    where pieces[place].first != colon && pieces[place + 1].first == colon {
      let (name, written) = try rename(String(decoding: pieces[place], as: UTF8.self))
      pieces[place] = Piece(written.utf8)
      guard name.hasPrefix("signed"), name.hasSuffix("Info"), place + 2 < pieces.count else {
        continue
      }
      pieces[place + 2] = Piece(
        try replace(String(decoding: pieces[place + 2], as: UTF8.self)).utf8)
    }
    return Array(pieces.joined(separator: [quote]))
  }
}
