import Foundation
import TextKit

extension Catalog {
  /// The size of the largest `.storekit` file that loads, in bytes.
  package static let sizeLimit: Int = 10_000_000

  /// Loads an Xcode `.storekit` file of up to 10 MB, or throws a ``CatalogError``.
  public init(contentsOf url: URL) throws {
    guard url.isFileURL || url.scheme == nil else {
      throw CatalogError(file: url.absoluteString, reason: "is not a local file")
    }
    let data: Data
    do {
      data = try Data(readingFile: url.path, limit: Self.sizeLimit)
    } catch {
      throw CatalogError(file: url.relativePath, reason: error.description)
    }
    try self.init(data: data, fileName: url.relativePath)
  }

  /// Reads the contents of a `.storekit` file, or throws a ``CatalogError`` that names `fileName`.
  public init(data: Data, fileName: String) throws {
    do {
      self = try JSONDecoder().decode(CatalogFile.self, from: Self.utf8(from: data)).catalog
    } catch var error as CatalogError {
      error.file = fileName
      throw error
    } catch {
      throw CatalogError(file: fileName, reason: "is not JSON: \(Self.syntaxProblem(in: error))")
    }
  }

  private static func utf8(from data: Data) throws(CatalogError) -> Data {
    guard data.count <= sizeLimit else {
      throw CatalogError(reason: ReadFailure.tooLarge(limit: sizeLimit).description)
    }
    guard let text = String(decodingTextFile: data) else {
      throw CatalogError(reason: "is not JSON in a Unicode encoding; save it as UTF-8")
    }
    guard !text.allSatisfy(\.isWhitespace) else { throw CatalogError(reason: "is empty") }
    return Data(text.utf8)
  }

  /// The parser's own words, which give the line and column.
  private static func syntaxProblem(in error: any Error) -> String {
    guard case DecodingError.dataCorrupted(let context) = error else {
      return "\(error)".terminalSafe
    }
    let detail = (context.underlyingError as NSError?)?.userInfo[NSDebugDescriptionErrorKey]
    return (detail as? String ?? context.debugDescription).terminalSafe
  }
}
