import ShopbellStore

/// Every transaction, and who holds which.
///
/// A period that was reissued has several keys. They all read and change the same record.
final class PurchaseHistory {
  private typealias Keys = SortedKeys<TransactionRecord>

  private let rows: RowTable<TransactionRecord>
  @exclusivity(unchecked) private var byOwner = RowIndex<Customer, Keys>(blank: Keys())
  /// The non-consumable and non-renewing ones that are not revoked, by product id.
  @exclusivity(unchecked) private var owned = RowIndex<Customer, [String: Keys]>(blank: [:])
  /// The customers who have any transaction.
  private(set) var owners: Set<CustomerKey> = []

  init(_ journal: Journal) {
    rows = RowTable(journal)
    rows.didChange = { [unowned self] in index($0, $1, isListed: $2 && !$1.isDeleted) }
  }

  var nextKey: TransactionKey { rows.nextKey }
  var changedKeys: [TransactionKey] { rows.changedKeys }

  subscript(key: TransactionKey) -> TransactionRecord {
    _read { yield rows[firstIssue(of: key)] }
  }

  func contains(_ key: TransactionKey) -> Bool { rows.contains(key) && !rows[key].isDeleted }
  func firstIssue(of key: TransactionKey) -> TransactionKey { rows[key].reissueOf ?? key }
  func latestIssue(of key: TransactionKey) -> TransactionKey { self[key].reissues?.last ?? key }

  func issues(of key: TransactionKey) -> [TransactionKey] {
    [firstIssue(of: key)] + (self[key].reissues ?? [])
  }

  /// Oldest first.
  func transactions(of customer: CustomerKey) -> [TransactionKey] {
    byOwner[customer].all
  }

  /// Like ``transactions(of:)``, with each period once.
  func charges(of customer: CustomerKey) -> some BidirectionalCollection<TransactionKey> {
    transactions(of: customer).lazy.filter { [rows] in rows[$0].reissueOf == nil }
  }

  /// The non-consumable and non-renewing products that a customer has, in no order.
  func ownedProductIds(of customer: CustomerKey) -> [String] {
    owned[customer].isEmpty ? [] : Array(owned[customer].keys)
  }

  func owned(_ productId: String, by customer: CustomerKey) -> [TransactionKey] {
    owned[customer][productId]?.all ?? []
  }

  func nonConsumables(of customer: CustomerKey) -> [TransactionKey] {
    let byProduct = ownedProductIds(of: customer).map { owned($0, by: customer) }
    return byProduct.filter { rows[$0[0]].type == .nonConsumable }.joined().sorted()
  }

  func add(_ record: TransactionRecord) -> TransactionKey { rows.append(record) }

  /// Gives a period one more transaction id.
  func reissue(_ key: TransactionKey) -> TransactionKey {
    var record = rows[key]
    (record.reissueOf, record.reissues) = (key, nil)
    let added = rows.append(record)
    update(key) { $0.reissues = ($0.reissues ?? []) + [added] }
    return added
  }

  func update(_ key: TransactionKey, _ change: (inout TransactionRecord) -> Void) {
    rows.update(firstIssue(of: key), change)
    // Touching the later issues lists them as modified too.
    for reissue in self[key].reissues ?? [] { rows.update(reissue) { _ in } }
  }

  /// Its id is never used again.
  func delete(_ key: TransactionKey) { rows.update(key) { $0.isDeleted = true } }

  private func index(_ key: TransactionKey, _ record: TransactionRecord, isListed: Bool) {
    let (owner, id) = (record.owner, record.productId)
    byOwner[owner].set(key, isMember: isListed)
    let count = byOwner[owner].all.count
    if count == 0 { owners.remove(owner) } else if count == 1 { owners.insert(owner) }
    guard record.type == .nonConsumable || record.type == .nonRenewing else { return }
    owned[owner][id, default: Keys()].set(key, isMember: isListed && record.revocation == nil)
    if owned[owner][id]?.all.isEmpty == true { owned[owner][id] = nil }
  }
}
