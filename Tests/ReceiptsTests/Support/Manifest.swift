import Foundation
import ShopbellReceipts
import TestSupport

/// A folder of real files, and the results that independent readers got from them.
struct Manifest {
  let folder: URL
  let contents: JSONValue

  init(_ name: String) throws {
    folder = Corpus.url!.appending(path: name)
    contents = try json(Data(contentsOf: folder.appending(path: "manifest.json")))
  }

  func data(_ path: JSONValue?) throws -> Data {
    try Data(contentsOf: folder.appending(path: path!.string!))
  }

  func text(_ path: JSONValue?) throws -> String {
    String(decoding: try data(path), as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines)
  }

  func receipt(_ entry: JSONValue) throws -> Data {
    let file = try data(entry["file"])
    guard entry["encoding"]?.string == "base64" else { return file }
    return Data(base64Encoded: try text(entry["file"]), options: .ignoreUnknownCharacters)!
  }
}

extension JSONValue {
  var items: [JSONValue] { if case .array(let items) = self { items } else { [] } }
  var members: [String: JSONValue] { if case .object(let members) = self { members } else { [:] } }
  var integer: Int64? { if case .integer(let number) = self { number } else { nil } }
  var flag: Bool? { if case .bool(let flag) = self { flag } else { integer.map { $0 != 0 } } }
  var date: Date? { self["unix"]?.double.map(Date.init(timeIntervalSince1970:)) }

  var hex: Data? {
    string.map(Array.init).map { digits in
      Data(
        stride(from: 0, to: digits.count, by: 2).map {
          UInt8(String(digits[$0...$0 + 1]), radix: 16)!
        })
    }
  }
}
