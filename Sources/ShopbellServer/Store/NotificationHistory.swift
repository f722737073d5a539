import Foundation
import ShopbellSimulator
import ShopbellStore

typealias NotificationKey = RowKey<NotificationHistory.Row>

/// Every notification that the store has issued.
final class NotificationHistory {
  struct Row: KeyedRow {
    static var kind: RecordKind { .notification }

    let date: Date
    let customer: CustomerKey?
    let summary: String
    fileprivate(set) var type: NotificationType?
    fileprivate(set) var subtype: NotificationSubtype?
    fileprivate var archived: ArchivedJWS?
    /// The whole JWS, as format 1 kept it in place of the three properties above.
    fileprivate var signed: String?
  }

  private let rows: RowTable<Row>
  private let archive: JWSArchive
  private let signer: any PayloadSigner
  private let signsAtOnce: Bool
  private var byCustomer: [CustomerKey?: [NotificationKey]] = [:]
  private var indexedCount = 0

  /// Signing is most of the cost of a notification. So unless `signsAtOnce`, it waits for a reader.
  init(signer: any PayloadSigner, signsAtOnce: Bool, _ journal: Journal) {
    (self.signer, self.signsAtOnce) = (signer, signsAtOnce)
    (rows, archive) = (RowTable(journal), JWSArchive(journal))
    rows.didChange = { [unowned self] key, row, exists in
      guard !exists || key.index == indexedCount else { return }
      if exists {
        byCustomer[row.customer, default: []].append(key)
      } else {
        byCustomer[row.customer]?.removeLast()
      }
      indexedCount = key.index + (exists ? 1 : 0)
    }
  }

  var count: Int { rows.count }
  /// Oldest first.
  var keys: some BidirectionalCollection<NotificationKey> { rows.keys }

  subscript(key: NotificationKey) -> Row { rows[key] }

  /// With nil, those that concern no one customer.
  func keys(about customer: CustomerKey?) -> [NotificationKey] { byCustomer[customer] ?? [] }

  func mentions(_ uuid: UUID, _ key: NotificationKey) -> Bool {
    rows[key].archived?.mentions(uuid.uuidString.lowercased()) == true
  }

  func add(_ issued: IssuedNotification, about customer: CustomerKey?, summary: String) throws
    -> NotificationKey
  {
    let jws = signsAtOnce ? issued.signed.jws : issued.signed.unverifiedPayload.unsignedJWS
    return rows.append(
      Row(
        date: issued.date, customer: customer, summary: summary, type: issued.type,
        subtype: issued.subtype, archived: try archive.archive(jws)))
  }

  /// It is the same every time, in this run and in later ones.
  func jws(of key: NotificationKey) throws -> String {
    guard let archived = rows[key].archived else { return rows[key].signed ?? "" }
    let jws = try archive.jws(of: archived, signer: signer)
    if !archived.isSigned { try rows.update(key) { $0.archived = try archive.archive(jws) } }
    return jws
  }

  /// Brings the rows of format 1 into the archive.
  func upgradeRows() throws {
    for key in rows.keys {
      guard let jws = rows[key].signed else { continue }
      let payload = try Signed<ServerNotification>(jws: jws).unverifiedPayload
      try rows.update(key) {
        ($0.type, $0.subtype) = (payload.notificationType, payload.subtype)
        ($0.archived, $0.signed) = (try archive.archive(jws), nil)
      }
    }
  }
}

extension ServerNotification {
  fileprivate var unsignedJWS: String {
    func unsigned<Payload>(_ signed: inout Signed<Payload>?) {
      signed = signed.map { Signed($0.unverifiedPayload, signer: nil) }
    }
    var copy = self
    if var data {
      unsigned(&data.signedTransactionInfo)
      unsigned(&data.signedRenewalInfo)
      copy.data = data
    }
    if var appData {
      unsigned(&appData.signedAppTransactionInfo)
      copy.appData = appData
    }
    return Signed(copy, signer: nil).jws
  }
}
