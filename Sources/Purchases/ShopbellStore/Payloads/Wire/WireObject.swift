/// A JSON object that is being read into a record.
enum WireObject {
  case coded(WireReader)
  case plain([String: PlainJSON.Scalar])

  init(_ decoder: any Decoder) throws {
    self = .coded(try decoder.container(keyedBy: WireKey.self))
  }

  func read<Value: WireValue>(_ name: String) throws -> Value {
    switch self {
    case .coded(let reader):
      return try Value.read(WireKey(name), from: reader)
    case .plain(let members):
      guard let scalar = members[name] else { throw PlainJSON.NotPlain() }
      return try Value.read(scalar)
    }
  }

  /// Sets each property whose key has a value, and leaves the others at their defaults.
  func fill<Record: WireRecord>(_ record: inout Record) throws {
    switch self {
    case .coded(let reader):
      for field in Record.fields where try reader.hasValue(for: field.key) {
        try field.read(&record, reader)
      }
    case .plain(let members):
      for field in Record.fields {
        if let scalar = members[field.key.stringValue] { try field.readPlain(&record, scalar) }
      }
    }
  }
}

/// The name of a member of any JSON object.
package struct WireKey: CodingKey {
  package let stringValue: String
  package var intValue: Int? { nil }

  package init(_ name: String) { stringValue = name }
  package init(stringValue: String) { self.init(stringValue) }
  package init?(intValue: Int) { nil }
}

typealias WireReader = KeyedDecodingContainer<WireKey>
typealias WireWriter = KeyedEncodingContainer<WireKey>

extension WireReader {
  func hasValue(for key: WireKey) throws -> Bool { try contains(key) && !decodeNil(forKey: key) }
}
