import Foundation

/// DER in base64 between `BEGIN` and `END` lines.
package enum PEM {
  private static let begin: Data = Data("-----BEGIN ".utf8)

  static func encode(_ der: Data, label: String) -> String {
    let body = der.base64EncodedString(options: [.lineLength64Characters, .endLineWithLineFeed])
    return "-----BEGIN \(label)-----\n\(body)\n-----END \(label)-----\n"
  }

  /// The DER in each block of a PEM file, or else the file itself. A damaged block is empty.
  static func contents(of file: Data) -> [Data] {
    guard file.range(of: begin) != nil else { return [file] }
    var (contents, rest) = ([Data](), file)
    while let block = firstBlock(in: rest) {
      contents.append(Data(base64Encoded: block.body.filter { $0 > UInt8(ascii: " ") }) ?? Data())
      rest = block.rest
    }
    return contents
  }

  /// The base64 text of the first block, if that is complete, and what follows it.
  package static func firstBlock(in file: Data) -> (body: Data, rest: Data)? {
    guard let label = file.range(of: begin)?.upperBound,
      let body = file.range(of: Data("-----".utf8), in: label..<file.endIndex)?.upperBound,
      let end = file.range(of: Data("-----END ".utf8), in: body..<file.endIndex)
    else { return nil }
    return (file[body..<end.lowerBound], file[end.upperBound...])
  }
}
