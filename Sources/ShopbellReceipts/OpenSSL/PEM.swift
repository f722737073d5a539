import Foundation

/// DER in base64 between `BEGIN` and `END` lines.
enum PEM {
  static func encode(_ der: Data, label: String) -> String {
    let body = der.base64EncodedString(options: [.lineLength64Characters, .endLineWithLineFeed])
    return "-----BEGIN \(label)-----\n\(body)\n-----END \(label)-----\n"
  }

  /// The DER in each block of a PEM file, or else the file itself. A damaged block is empty.
  static func contents(of file: Data) -> [Data] {
    guard isPEM(file) else { return [file] }
    return bodies(in: String(decoding: file, as: UTF8.self)).map { body in
      Data(base64Encoded: Data(body.utf8.filter { $0 > UInt8(ascii: " ") })) ?? Data()
    }
  }

  /// The base64 text of each complete block.
  static func bodies(in text: String) -> [String] {
    guard isPEM(Data(text.utf8)) else { return [] }
    let parts = text.components(separatedBy: "-----")
    return parts.indices.dropLast(2)
      .filter { parts[$0].hasPrefix("BEGIN ") && parts[$0 + 2].hasPrefix("END ") }
      .map { parts[$0 + 1] }
  }

  private static func isPEM(_ file: Data) -> Bool {
    file.range(of: Data("-----BEGIN ".utf8)) != nil
  }
}
