import Foundation
import ShopbellEvents

/// The kinds of record in a ledger.
///
/// These names and the rows' property names are the ledger's format: never rename one, and make a
/// new property optional, so that older ledgers still decode.
package enum RecordKind: String, Sendable {
  // One of each.
  case store, clock, conditions, prices, notificationCount
  // Numbered from 0.
  case customer, subscription, transaction
  // Under a customer's key, for those who have any.
  case devices, ownConditions, family, pending, redeemedCodes, usedNonces, extensionDates
  // Under a transaction's key.
  case unfinished
  // A server's. A store with no server leaves them as they are, unless it is wiped.
  case notification, dispatch, modification, sharedText, serverFaults
}

/// A row that other rows refer to.
package protocol KeyedRow: Codable, SendableMetatype {
  static var kind: RecordKind { get }
}

/// The place of a row in its table. Each kind of row has a key type of its own.
package struct RowKey<Row: KeyedRow>: Hashable, Comparable, Sendable {
  package let index: Int

  package init(_ index: Int) { self.index = index }

  package static func < (first: RowKey, second: RowKey) -> Bool { first.index < second.index }
}

extension RowKey: Codable {
  /// Notes the key in the decoder's ``RowReferences``, so that no reference goes unchecked.
  package init(from decoder: any Decoder) throws {
    self.init(try Int(from: decoder))
    (decoder.userInfo[RowReferences.key] as? RowReferences)?.add(self)
  }

  package func encode(to encoder: any Encoder) throws { try index.encode(to: encoder) }
}

/// The rows that some records refer to, and that must therefore exist.
struct RowReferences: Sendable {
  static let key: CodingUserInfoKey = CodingUserInfoKey(rawValue: "references")!

  private let highest = Locked<[RecordKind: Int]>([:])

  func add<Row>(_ key: RowKey<Row>) {
    let index = key.index < 0 ? .max : key.index
    highest.withLock { $0[Row.kind] = max($0[Row.kind] ?? 0, index) }
  }

  func allExist(rowCount: (RecordKind) -> Int) -> Bool {
    highest.withLock { $0 }.allSatisfy { kind, index in index < rowCount(kind) }
  }
}
