import Foundation

/// An entry's place in its stream, written as `1700000000000-0`.
struct EntryID: Comparable, CustomStringConvertible {
  var time: UInt64 = 0
  var sequence: UInt64 = 0

  /// The place before every entry.
  static let zero: EntryID = EntryID()

  var description: String { "\(time)-\(sequence)" }

  static func < (left: EntryID, right: EntryID) -> Bool {
    (left.time, left.sequence) < (right.time, right.sequence)
  }
}

/// Where an event came from.
struct Origin {
  let writer: String
  /// Its number among the writer's events.
  let number: Int
  /// How many more events its batch has.
  let following: Int

  var followingNumbers: Range<Int> { number + 1..<number + 1 + following }
}

/// An entry of a stream.
struct Entry {
  let id: EntryID
  /// Other programs may leave this out.
  var origin: Origin?
  var json: Data?

  /// A name for the event that stays the same even if its write was repeated.
  var eventID: String { origin.map { "\($0.writer):\($0.number)" } ?? id.description }

  func decode<E: Decodable>(
    _ type: E.Type, with decoder: JSONDecoder, maximumSize: Int
  ) throws(RedisError) -> E {
    guard let json else { throw RedisError(.unreadableEntry, "entry \(id) has no field \"json\"") }
    guard json.count <= maximumSize else {
      throw RedisError(
        .unreadableEntry, "entry \(id) has \(json.count) bytes, and the limit is \(maximumSize)")
    }
    do {
      return try decoder.decode(type, from: json)
    } catch {
      throw RedisError(.unreadableEntry, "entry \(id) does not decode as \(type): \(error)")
    }
  }
}

extension String {
  /// A name that no other process will choose.
  static func randomName() -> String { String(UInt64.random(in: (1 << 50)..<(1 << 62)), radix: 36) }
}
