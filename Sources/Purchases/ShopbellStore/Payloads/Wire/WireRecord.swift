import Foundation

/// A payload whose JSON is described once, by a table that serves reading and writing.
///
/// Synthesized `Codable` would leave the form of dates to each coder's settings.
protocol WireRecord: WireValue, Codable {
  static var fields: [WireField<Self>] { get }

  /// Reads the fields that are required, then fills in the rest.
  init(_ object: WireObject) throws
}

extension WireRecord {
  init(plainJSON: Data) throws { try self.init(.plain(PlainJSON.read(plainJSON))) }

  func plainJSON() throws -> Data {
    var writer = PlainJSON.Writer()
    for field in Self.fields { try writer.add(field.label, field.writePlain(self)) }
    return writer.json
  }

  func writeFields(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: WireKey.self)
    for field in Self.fields { try field.write(self, &container) }
  }
}

/// Ties a JSON key to a property.
final class WireField<Record>: Sendable {
  let key: WireKey
  /// The key as plain JSON writes it.
  let label: [UInt8]
  let read: @Sendable (inout Record, WireReader) throws -> Void
  let write: @Sendable (Record, inout WireWriter) throws -> Void
  let readPlain: @Sendable (inout Record, PlainJSON.Scalar) throws -> Void
  let writePlain: @Sendable (Record) throws -> PlainJSON.Scalar

  /// - Parameter omitted: A value that is written by leaving the key out.
  @inline(__always)  // So that each key path becomes a direct access.
  init<Value: WireValue>(
    _ name: String, _ path: any WritableKeyPath<Record, Value> & Sendable,
    omitting omitted: Value? = .none
  ) {
    let key = WireKey(name)
    self.key = key
    label = Array("\"\(name)\":".utf8)
    read = { record, reader in record[keyPath: path] = try Value.read(key, from: reader) }
    write = { record, writer in
      let value = record[keyPath: path]
      if omitted != .some(value) { try value.write(key, to: &writer) }
    }
    readPlain = { record, scalar in record[keyPath: path] = try Value.read(scalar) }
    writePlain = { record in
      let value = record[keyPath: path]
      guard let scalar = value.plain else { throw PlainJSON.NotPlain() }
      return omitted == .some(value) ? .null : scalar
    }
  }
}
