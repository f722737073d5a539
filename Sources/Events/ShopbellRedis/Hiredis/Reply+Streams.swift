import Foundation

/// The fields of an entry.
enum Field {
  static let json: String = "json"
  static let origin: String = "shopbell-id"
}

// Reads the replies of Redis's stream commands.
extension Reply {
  func entryID() throws(RedisError) -> EntryID {
    guard let (time, sequence) = try bytes().splitBeforeNumber(at: "-"), let time = time.number
    else { throw unexpected }
    return EntryID(time: time, sequence: sequence)
  }

  /// An id, and a list in which names and values take turns.
  func entry() throws(RedisError) -> Entry {
    var entry = Entry(id: try self[0].entryID())
    let fields = try self[1]
    for index in stride(from: 0, to: fields.count, by: 2) {
      let (name, value) = (try fields[index].text(), try fields[index + 1].bytes())
      if name == Field.json {
        entry.json = Data(value)
      } else if name == Field.origin {
        entry.origin = value.origin
      }
    }
    return entry
  }

  /// The reply to an `XREAD` of one stream.
  func entries() throws(RedisError) -> [Entry] {
    if isNil { return [] }
    let list = try self[0][1]
    return try (0..<list.count).map { index throws(RedisError) in try list[index].entry() }
  }

  /// The reply to ``Scripts/extent``.
  func extent() throws(RedisError) -> StreamExtent {
    if isNil { return StreamExtent() }
    return StreamExtent(
      first: try self[0].isNil ? nil : try self[0].entryID(), last: try self[1].entryID(),
      addedCount: try self[2].integer(), removedCount: try self[3].integer())
  }
}

extension UnsafeRawBufferPointer {
  /// The bytes as `WRITER:NUMBER:FOLLOWING`.
  fileprivate var origin: Origin? {
    guard count <= 64, let (rest, following) = splitBeforeNumber(at: ":"),
      let (writer, number) = rest.splitBeforeNumber(at: ":"),
      number < 1 << 62, let following = UInt16(exactly: following)
    else { return nil }
    return Origin(
      writer: String(decoding: writer, as: UTF8.self), number: Int(number),
      following: Int(following))
  }

  /// The bytes as a decimal number. It spares each entry three strings.
  fileprivate var number: UInt64? {
    var number: UInt64 = 0
    for byte in self {
      let digit = UInt64(byte &- UInt8(ascii: "0"))
      guard digit < 10, number <= (.max - digit) / 10 else { return nil }
      number = number * 10 + digit
    }
    return isEmpty ? nil : number
  }

  fileprivate func splitBeforeNumber(at separator: Unicode.Scalar) -> (Self, UInt64)? {
    guard let index = lastIndex(of: UInt8(ascii: separator)),
      let number = Self(rebasing: self[(index + 1)...]).number
    else { return nil }
    return (Self(rebasing: self[..<index]), number)
  }
}
