import Foundation
import ShopbellStore

/// One of the Server API's errors. Its HTTP status is the first three digits of its code.
struct APIError: Error {
  let code: Int
  let message: String

  init(_ code: Int, _ message: String) {
    self.code = code
    self.message = message
  }

  /// For a parameter or a field that is missing or wrong.
  static func invalid(_ code: Int, _ name: String, takes rule: String) -> APIError {
    APIError(code, "\(name) takes \(rule).")
  }

  static let invalidTransactionId: APIError = APIError(
    4_000_006, "A transaction id is made of digits.")
  static let invalidOriginalId: APIError = APIError(
    4_000_008, "An original transaction id is made of digits.")
  static let invalidRevision: APIError = APIError(
    4_000_005, "The revision is not from an earlier reply to the same request.")
  static let appTransactionIdRefused: APIError = APIError(
    4_000_048, "This endpoint takes a transaction id, not an app transaction id.")
  static let familyTransaction: APIError = APIError(
    4_000_185, "The transaction is a family member's copy.")
  static let originalNotFound: APIError = APIError(
    4_040_005, "There is no such original transaction.")
  static let transactionNotFound: APIError = APIError(4_040_010, "There is no such transaction.")

  var response: HTTPResponse {
    var response = HTTPResponse.json(
      ["errorCode": code, "errorMessage": message], status: code / 10_000)
    if response.status == 429 {
      // Apple gives a time here, in milliseconds, and not a number of seconds.
      response.headers.append(("Retry-After", String((Date() + 1).wireMilliseconds)))
    }
    return response
  }
}
