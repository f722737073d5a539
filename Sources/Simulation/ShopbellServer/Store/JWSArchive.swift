import Foundation
import ShopbellSimulator
import ShopbellStore

/// Three lines for a JWS, followed by those of each JWS within it: the number of the header, the
/// signature, and the payload, with numbers for names and without the inner JWS.
struct ArchivedJWS: Codable {
  let text: String

  /// A string that was built in pieces has room to spare, so this keeps a copy of the exact size.
  fileprivate init(_ text: String) { self.text = String(decoding: Array(text.utf8), as: UTF8.self) }

  init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }
  func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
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
    var nested: [String] = []
    let payload = try Self.rewrite(
      [UInt8](parts.payload()), name: { ($0, String(number(of: $0))) },
      jws: { jws in
        nested.append(try archive(jws).text)
        return ""
      })
    let header = number(of: String(decoding: parts.encodedHeader, as: UTF8.self))
    let signature = Base64URL.encode(try parts.signature())
    let lines = [String(header), signature, String(decoding: payload, as: UTF8.self)] + nested
    return ArchivedJWS(lines.joined(separator: "\n"))
  }

  func jws(archivedAs archived: ArchivedJWS) throws -> String {
    var lines = Array(archived.text.utf8).split(separator: UInt8(ascii: "\n"))[...]
    return try jws(takenFrom: &lines)
  }

  private func jws(takenFrom lines: inout ArraySlice<Piece>) throws -> String {
    guard let number = lines.popFirst(), let signature = lines.popFirst(),
      let json = lines.popFirst()
    else { throw ActionError.missingRecords }
    let payload = try Self.rewrite(
      Array(json),
      name: { number in
        let name = try text(numbered: number)
        return (name, name)
      }, jws: { _ in try jws(takenFrom: &lines) })
    let header = try text(numbered: String(decoding: number, as: UTF8.self))
    return
      "\(header).\(Base64URL.encode(Data(payload))).\(String(decoding: signature, as: UTF8.self))"
  }

  private func number(of text: String) -> Int {
    numbers[text] ?? texts.append(SharedText(text: text)).index
  }

  private func text(numbered number: String) throws -> String {
    guard let key = Int(number).map(RowKey<SharedText>.init), texts.contains(key) else {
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
