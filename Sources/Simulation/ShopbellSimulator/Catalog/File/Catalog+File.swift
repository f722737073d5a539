import Foundation
import TextKit

extension Catalog {
  /// The size of the largest `.storekit` file that loads, in bytes.
  package static let sizeLimit: Int = 10_000_000

  /// Loads an Xcode `.storekit` file of up to 10 MB, or throws a ``CatalogError``.
  public init(contentsOf url: URL) throws {
    guard url.isFileURL || url.scheme == nil else {
      throw CatalogError(code: .unreadable, file: url.absoluteString, reason: "is not a local file")
    }
    let data: Data
    do {
      data = try Data(readingFile: url.path, limit: Self.sizeLimit)
    } catch {
      let code: CatalogError.Code =
        error == .tooLarge(limit: Self.sizeLimit) ? .tooLarge : .unreadable
      throw CatalogError(code: code, file: url.relativePath, reason: error.description)
    }
    try self.init(data: data, fileName: url.relativePath)
  }

  /// Reads the contents of a `.storekit` file, or throws a ``CatalogError`` that names `fileName`.
  public init(data: Data, fileName: String) throws {
    do {
      self = try Self.parse(Self.utf8(from: data))
    } catch {
      var error = error
      error.file = fileName
      throw error
    }
  }

  private static func parse(_ json: Data) throws(CatalogError) -> Catalog {
    do {
      return try JSONDecoder().decode(CatalogFile.self, from: json).catalog
    } catch {
      throw error as? CatalogError
        ?? CatalogError(
          code: .malformed,
          reason: "is not JSON" + (syntaxProblem(in: json).map { ": \($0)" } ?? ""))
    }
  }

  private static func utf8(from data: Data) throws(CatalogError) -> Data {
    guard data.count <= sizeLimit else {
      throw CatalogError(
        code: .tooLarge, reason: ReadFailure.tooLarge(limit: sizeLimit).description)
    }
    guard let text = String(decodingTextFile: data) else {
      throw CatalogError(
        code: .malformed, reason: "is not JSON in a Unicode encoding; save it as UTF-8")
    }
    guard !text.allSatisfy(\.isWhitespace) else {
      throw CatalogError(code: .malformed, reason: "is empty")
    }
    return Data(text.utf8)
  }

  /// On Linux `JSONDecoder` never says where it stopped, but `JSONSerialization` names the byte.
  private static func syntaxProblem(in json: Data) -> String? {
    do {
      _ = try JSONSerialization.jsonObject(with: json, options: .fragmentsAllowed)
      return nil
    } catch {
      let message = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
      guard let place = message?.firstMatch(of: /around character ([0-9]+)/),
        let offset = Int(place.1)
      else { return message?.terminalSafe }

      let line = json.prefix(offset).count { $0 == UInt8(ascii: "\n") } + 1
      let text = String(decoding: json.dropFirst(offset).prefix(30), as: UTF8.self)
      return "on line \(line), something is wrong at or just before "
        + String(text.prefix { !$0.isNewline }).quoted
    }
  }
}
