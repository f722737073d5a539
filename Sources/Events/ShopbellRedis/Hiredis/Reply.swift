import CHiredis
import Foundation

/// A view of a reply, which lasts only for the call that ``RedisSocket`` lends it to.
///
/// Reading it as what it is not throws: Redis's own error if it is one.
struct Reply {
  let raw: UnsafeMutablePointer<redisReply>

  var isNil: Bool { raw.pointee.type == REDIS_REPLY_NIL }
  var count: Int { raw.pointee.elements }

  /// The error that Redis answered with, if it did.
  var failure: RedisError? {
    guard raw.pointee.type == REDIS_REPLY_ERROR else { return nil }
    // Redis adds a script's hash and line, which would make one fault look like several.
    let text = String(decoding: contents, as: UTF8.self).components(separatedBy: " script: ")[0]
    // A script that lacks a permission fails with a plain ERR.
    let isDenied = ["NOAUTH", "NOPERM", "WRONGPASS", "DENIED", "ERR The user executing the script"]
      .contains(where: text.hasPrefix)
    return RedisError(isDenied ? .accessDenied : .refused, text)
  }

  subscript(index: Int) -> Reply {
    get throws(RedisError) {
      guard index < count, let element = raw.pointee.element[index] else { throw unexpected }
      return Reply(raw: element)
    }
  }

  func integer() throws(RedisError) -> Int {
    guard raw.pointee.type == REDIS_REPLY_INTEGER else { throw unexpected }
    return Int(raw.pointee.integer)
  }

  func bytes() throws(RedisError) -> UnsafeRawBufferPointer {
    guard raw.pointee.type == REDIS_REPLY_STRING else { throw unexpected }
    return contents
  }

  func text() throws(RedisError) -> String { String(decoding: try bytes(), as: UTF8.self) }

  var unexpected: RedisError {
    failure ?? RedisError(.refused, "the server's reply is not one that Redis 7 gives")
  }

  private var contents: UnsafeRawBufferPointer {
    UnsafeRawBufferPointer(start: raw.pointee.str, count: raw.pointee.len)
  }
}
