import Foundation
import ShopbellReceipts
import ShopbellStore

/// A JWS payload of any kind, read without a model so that none of its fields is required.
struct RawPayload {
  let json: JSONValue
  let kind: PayloadKind?
  private let bytes: Data

  init(of jws: CompactJWS) throws(VerificationFailure) {
    bytes = try jws.payload()
    let members = try PayloadJSON.decode(
      [String: JSONValue].self, from: bytes, named: "the payload")
    json = .object(members)
    kind = PayloadKind(keys: members.keys)
  }

  var origin: PayloadOrigin {
    PayloadOrigin(
      bundleId: subject["bundleId"]?.string, environment: environment, signedDate: signedDate)
  }

  private var environment: StoreEnvironment? {
    if let id = subject["externalPurchaseId"]?.string {
      return ServerNotification.ExternalPurchaseToken(externalPurchaseId: id, bundleId: "")
        .environment
    }
    let key = kind == .appTransaction ? "receiptType" : "environment"
    return subject[key]?.string.map(StoreEnvironment.init(rawValue:))
  }

  private var signedDate: Date? {
    json[kind == .appTransaction ? "receiptCreationDate" : "signedDate"]?.double
      .map(Date.init(wireMilliseconds:))
  }

  /// The signed strings inside a notification.
  var nested: [(key: String, kind: PayloadKind, value: JSONValue)] {
    guard kind == .notification else { return [] }
    let places: [(String, String, PayloadKind)] = [
      ("data", "signedTransactionInfo", .transaction), ("data", "signedRenewalInfo", .renewalInfo),
      ("appData", "signedAppTransactionInfo", .appTransaction),
    ]
    return places.compactMap { parent, key, kind in json[parent]?[key].map { (key, kind, $0) } }
  }

  /// Why the library's models would refuse the payload, if they would.
  var modelProblem: String? {
    let models: [any SignedPayload.Type] = [
      TransactionInfo.self, RenewalInfo.self, AppTransactionInfo.self, ServerNotification.self,
    ]
    guard let model = models.first(where: { $0.kind == kind }) else {
      return "the payload lacks the keys that tell its kind"
    }
    return problem(decoding: model)
  }

  private func problem(decoding model: (some SignedPayload).Type) -> String? {
    do { _ = try PayloadJSON.decode(model, from: bytes) } catch { return error.reason }
    return nil
  }

  /// The object that names the app and the store.
  private var subject: JSONValue {
    guard kind == .notification else { return json }
    return json["data"] ?? json["summary"] ?? json["appData"] ?? json["externalPurchaseToken"]
      ?? .null
  }
}
