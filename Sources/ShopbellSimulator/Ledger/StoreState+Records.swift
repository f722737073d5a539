import Foundation

/// From rows to ledger records and back.
extension StoreState {
  private enum Kind: String {
    case store, customer, subscription, transaction, notification, dispatch, modification
  }

  /// The records that hold what has changed since the last commit.
  func changedRecords(includingStore: Bool) throws -> [LedgerRecord] {
    let encoder = JSONEncoder()
    encoder.dateEncodingStrategy = .secondsSince1970
    func records(_ table: Table<some Encodable>, _ kind: Kind) throws -> [LedgerRecord] {
      try table.changed.map {
        LedgerRecord(kind: kind.rawValue, key: $0, value: try encoder.encode(table[$0]))
      }
    }
    var changed =
      try records(customers, .customer) + records(subscriptions, .subscription)
      + records(transactions, .transaction)
    if let server {
      changed +=
        try records(server.notifications, .notification) + records(server.dispatches, .dispatch)
        + records(server.modifications, .modification)
    }
    if includingStore || store != committedStore {
      changed.append(
        LedgerRecord(kind: Kind.store.rawValue, key: 0, value: try encoder.encode(store)))
    }
    return changed
  }

  /// Takes in what an earlier run, or another process, has written.
  mutating func absorb(_ records: [LedgerRecord]) throws {
    let decoder = JSONDecoder()
    decoder.dateDecodingStrategy = .secondsSince1970
    for record in records.sorted(by: { $0.key < $1.key }) {
      do {
        try absorb(record, with: decoder)
      } catch {
        throw damage("its \(record.kind) record \(record.key) cannot be read")
      }
    }
    guard hasIntactReferences else { throw damage("some of its records are missing") }
    for key in customers.changed {
      customerKeys[customers[key].name] = key
      tell(key, .catchUp(device: nil))
    }
  }

  private mutating func absorb(_ record: LedgerRecord, with decoder: JSONDecoder) throws {
    let json = record.value ?? Data()
    func put<Row: Decodable>(in table: inout Table<Row>) throws {
      let row = try decoder.decode(Row.self, from: json)
      if table.indices.contains(record.key) {
        table[record.key] = row
      } else if table.append(row) != record.key {
        throw CocoaError(.coderReadCorrupt)
      }
    }
    switch Kind(rawValue: record.kind) {
    case .store: store = try decoder.decode(StoreRecord.self, from: json)
    case .customer: try put(in: &customers)
    case .subscription: try put(in: &subscriptions)
    case .transaction: try put(in: &transactions)
    case .notification, .dispatch, .modification:
      guard var log = server.take() else { return }
      defer { server = log }
      switch Kind(rawValue: record.kind) {
      case .notification: try put(in: &log.notifications)
      case .dispatch: try put(in: &log.dispatches)
      default: try put(in: &log.modifications)
      }
    case nil: throw CocoaError(.coderReadCorrupt)
    }
  }

  private var hasIntactReferences: Bool {
    customers.changed.allSatisfy { key in
      customers[key].transactions.allSatisfy(transactions.indices.contains)
        && customers[key].subscriptions.allSatisfy(subscriptions.indices.contains)
        && customers[key].family.allSatisfy(customers.indices.contains)
    } && transactions.changed.allSatisfy { customers.indices.contains(transactions[$0].owner) }
      && server?.notifications.count == server?.dispatches.count
  }

  private func damage(_ detail: String) -> ActionError {
    ActionError(.damagedLedger, "the ledger is damaged and was left untouched: \(detail)")
  }
}
