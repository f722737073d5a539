/// A place in a list, as a revision or a pagination token.
///
/// It is tied to the request that it came from. Apple refuses a token under other filters, and a
/// backend should find that out here.
struct PageToken {
  private let suffix: String

  /// - Parameter scope: All that picks and orders the list.
  init(scope: String) {
    // FNV-1a. Swift's own hashes change from run to run, and a revision may be kept for ever.
    let hash = scope.utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
    suffix = "_" + String(hash, radix: 16)
  }

  func text(for place: Int) -> String { "\(place)\(suffix)" }

  /// Nil if there is no token, which asks for the first page.
  func place(in text: String?, else error: APIError) throws(APIError) -> Int? {
    guard let text, !text.isEmpty else { return nil }
    guard text.hasSuffix(suffix), let place = Int(text.dropLast(suffix.count)), place >= 0 else {
      throw error
    }
    return place
  }
}
