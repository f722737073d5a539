/// How much signed data is read before it is refused.
package enum InputLimits {
  package static let bytes: Int = 16 << 20
  package static let depth: Int = 32
  /// Millions of tiny values fit in `bytes`, and would take many seconds and a gigabyte to decode.
  package static let jsonValues: Int = 50_000
  /// To hash or compare a `String`, Swift sorts its combining marks in quadratic time. So the nth
  /// character outside ASCII in a JSON string costs n, and one string can have about 4,000.
  static let unicodeCost: Int = 8_000_000
  /// The bytes in one text field of an app receipt, for the same reason.
  package static let receiptText: Int = 4096

  package static let tooDeep: VerificationFailure = VerificationFailure(
    .tooLarge, "the data is nested more than \(depth) deep, which the store's never is")

  static let tooManyValues: VerificationFailure = VerificationFailure(
    .tooLarge, "the JSON has more than \(jsonValues) values, which the store's never has")

  static let tooMuchUnicode: VerificationFailure = VerificationFailure(
    .tooLarge, "the JSON has thousands of characters outside ASCII, which the store's never has")

  package static func check(byteCount: Int) throws(VerificationFailure) {
    guard byteCount > bytes else { return }
    throw VerificationFailure(.tooLarge, "the data is over the limit of \(bytes >> 20) MB")
  }
}
