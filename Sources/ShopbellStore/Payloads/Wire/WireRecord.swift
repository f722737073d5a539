/// A payload whose JSON is described once, by a table that serves reading and writing.
///
/// Synthesized `Codable` would leave the form of dates to each coder's settings.
protocol WireRecord: WireValue, Codable {
  static var fields: [WireField<Self>] { get }
}

extension WireRecord {
  func writeFields(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: WireKey.self)
    for field in Self.fields { try field.write(self, &container) }
  }
}

/// Ties a JSON key to a property.
struct WireField<Record>: Sendable {
  let key: WireKey
  let read: @Sendable (inout Record, WireReader) throws -> Void
  let write: @Sendable (Record, inout WireWriter) throws -> Void

  /// - Parameter omitted: A value that is written by leaving the key out.
  init<Value: WireValue>(
    _ name: String, _ path: any WritableKeyPath<Record, Value> & Sendable,
    omitting omitted: Value? = .none
  ) {
    let key = WireKey(stringValue: name)
    self.key = key
    read = { record, reader in record[keyPath: path] = try Value.read(key, from: reader) }
    write = { record, writer in
      let value = record[keyPath: path]
      if omitted != .some(value) { try value.write(key, to: &writer) }
    }
  }
}

/// A JSON object that is being read into a record.
struct WireObject {
  private let reader: WireReader

  init(_ decoder: any Decoder) throws { reader = try decoder.container(keyedBy: WireKey.self) }

  func read<Value: WireValue>(_ name: String) throws -> Value {
    try Value.read(WireKey(stringValue: name), from: reader)
  }

  /// Sets each property whose key has a value, and leaves the others at their defaults.
  func fill<Record: WireRecord>(_ record: inout Record) throws {
    for field in Record.fields where try reader.hasValue(for: field.key) {
      try field.read(&record, reader)
    }
  }
}

struct WireKey: CodingKey {
  let stringValue: String
  var intValue: Int? { nil }

  init(stringValue: String) { self.stringValue = stringValue }
  init?(intValue: Int) { nil }
}

typealias WireReader = KeyedDecodingContainer<WireKey>
typealias WireWriter = KeyedEncodingContainer<WireKey>

extension WireReader {
  func hasValue(for key: WireKey) throws -> Bool { try contains(key) && !decodeNil(forKey: key) }
}
