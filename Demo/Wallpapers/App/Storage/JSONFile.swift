import CommandLineKit
import Foundation

/// A value kept in a file that several processes may change at once.
struct JSONFile<Value: Codable & Sendable>: Sendable {
  private static var sizeLimit: Int { 100_000_000 }

  let url: URL
  /// The value while there is no file.
  let initial: Value

  func read() throws(CommandError) -> Value {
    guard url.exists else { return initial }
    do {
      return try decodeJSONFile(Data(readingFile: url.path, limit: Self.sizeLimit))
    } catch {
      throw CommandError("\(url.path): \(error). It was left as it is; mend it or move it away.")
    }
  }

  /// Reads, changes and writes as one step, so that no other process's change is lost.
  @discardableResult
  func update(_ change: (inout Value) -> Void) throws -> Value {
    try url.appendingPathExtension("lock").withLock {
      var value = try read()
      change(&value)
      try url.writeAtomically(encodeJSONFile(value), replacing: true)
      return value
    }
  }
}

func encodeJSONFile(_ value: some Encodable) throws -> Data {
  let encoder = JSONEncoder()
  encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
  return try encoder.encode(value) + Data("\n".utf8)
}

/// Decodes JSON as editors save it. An error's description is meant to follow the file's name.
func decodeJSONFile<Value: Decodable>(_ data: Data) throws(CommandError) -> Value {
  func place(_ path: [any CodingKey]) -> String {
    let steps = path.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
    return path.isEmpty ? "the top level" : String(steps.joined().trimmingPrefix("."))
  }
  guard let text = String(decodingTextFile: data) else { throw CommandError("is not JSON text") }
  do {
    return try JSONDecoder().decode(Value.self, from: Data(text.utf8))
  } catch DecodingError.keyNotFound(let key, let context) {
    throw CommandError("\(place(context.codingPath)) lacks \(key.stringValue.quoted)")
  } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
    throw CommandError(
      "\(place(context.codingPath)) has the wrong type: \(context.debugDescription)")
  } catch DecodingError.dataCorrupted(let context) where context.codingPath.isEmpty {
    // On Linux, only the older parser says where it stopped.
    do { _ = try JSONSerialization.jsonObject(with: Data(text.utf8)) } catch {
      let detail = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
      throw CommandError(
        "is not valid JSON (\(detail?.trimmingCharacters(in: ["."]) ?? "cut short"))")
    }
    throw CommandError("is not valid JSON")
  } catch let error as CommandError {
    throw error
  } catch {
    throw CommandError("holds a value that cannot be used (\(error))")
  }
}
