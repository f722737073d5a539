import Foundation
import ShopbellSimulator
import ShopbellStore

typealias NotificationKey = RowKey<NotificationHistory.Row>

/// Every notification that the store has issued.
final class NotificationHistory {
  struct Row: KeyedRow {
    private enum CodingKeys: CodingKey {
      case date, customer, summary, type, subtype, archived, signed
    }

    static var kind: RecordKind { .notification }

    let date: Date
    let customer: CustomerKey?
    let summary: String
    fileprivate(set) var type: NotificationType?
    fileprivate(set) var subtype: NotificationSubtype?
    fileprivate var archived: ArchivedJWS?
    /// The whole JWS, as format 1 kept it in place of the three properties above.
    fileprivate var signed: String?
    /// The notification itself, until somebody has it signed. A store with a ledger has none.
    fileprivate var unsigned: IssuedNotification? = nil
  }

  private let rows: RowTable<Row>
  private let archive: JWSArchive
  private let signsAtOnce: Bool
  private var byCustomer: [CustomerKey?: SortedKeys<Row>] = [:]

  /// Signing is most of the cost of a notification. So unless `signsAtOnce`, it waits for a reader.
  init(signsAtOnce: Bool, _ journal: Journal) {
    self.signsAtOnce = signsAtOnce
    (rows, archive) = (RowTable(journal), JWSArchive(journal))
    rows.didChange = { [unowned self] key, row, exists in
      byCustomer[row.customer, default: SortedKeys()].set(key, isMember: exists)
    }
  }

  var count: Int { rows.count }
  /// Oldest first.
  var keys: some BidirectionalCollection<NotificationKey> { rows.keys }

  subscript(key: NotificationKey) -> Row { rows[key] }

  /// With nil, those that concern no one customer.
  func keys(about customer: CustomerKey?) -> [NotificationKey] { byCustomer[customer]?.all ?? [] }

  func mentions(_ uuid: UUID, _ key: NotificationKey) -> Bool {
    rows[key].archived?.text.contains(uuid.uuidString.lowercased()) == true
  }

  func add(_ issued: IssuedNotification, about customer: CustomerKey?, summary: String) throws
    -> NotificationKey
  {
    let archived = signsAtOnce ? try archive.archive(issued.signed.jws) : nil
    return rows.append(
      Row(
        date: issued.date, customer: customer, summary: summary, type: issued.type,
        subtype: issued.subtype, archived: archived, unsigned: signsAtOnce ? nil : issued.unread))
  }

  /// It is the same every time, in this run and in later ones.
  func jws(of key: NotificationKey) throws -> String {
    if let archived = rows[key].archived { return try archive.jws(archivedAs: archived) }
    guard let jws = rows[key].signed ?? rows[key].unsigned?.signed.jws else {
      throw ActionError.missingRecords
    }
    let archived = try archive.archive(jws)
    rows.update(key) { ($0.archived, $0.signed, $0.unsigned) = (archived, nil, nil) }
    return jws
  }

  /// Brings the rows of format 1 into the archive.
  func upgradeRows() throws {
    for key in rows.keys where rows[key].signed != nil {
      let payload = try Signed<ServerNotification>(jws: jws(of: key)).unverifiedPayload
      rows.update(key) { ($0.type, $0.subtype) = (payload.notificationType, payload.subtype) }
    }
  }
}
