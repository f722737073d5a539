import Foundation
import RandomKit

/// Makes a store's ids. They depend on the seed and a count alone, so that a replay repeats them.
struct IdScheme: Sendable {
  static let seeds: ClosedRange<Int> = 0...999_999

  let seed: Int
  /// How many ids of each kind were used before the store was last wiped.
  let usedCount: Int

  func transactionId(_ key: TransactionKey) -> String { String(id(kind: 2, key.index)) }
  func lineItemId(_ key: TransactionKey) -> String { String(id(kind: 3, key.index)) }
  func appTransactionId(_ key: CustomerKey) -> String { String(id(kind: 7, key.index)) }

  /// The key that an id stands for, which may be that of no row.
  func key(transactionId id: String) -> TransactionKey? { index(kind: 2, of: id).map(RowKey.init) }
  func key(appTransactionId id: String) -> CustomerKey? { index(kind: 7, of: id).map(RowKey.init) }

  /// A version 4 UUID.
  func uuid(_ count: Int) -> UUID {
    let high = SplitMix64.number(at: UInt64(truncatingIfNeeded: seed << 40 &+ count))
    let low = SplitMix64.number(at: high) >> 2 | 1 << 63
    let bytes = ((high & ~0xF000 | 0x4000).bigEndian, low.bigEndian)
    return UUID(uuid: unsafeBitCast(bytes, to: uuid_t.self))
  }

  /// Ids have 16 digits, as in Apple's sandbox: one for the kind, six of seed, nine that count.
  private func id(kind: Int, _ index: Int) -> Int {
    (kind * 1_000_000 + seed) * 1_000_000_000 + usedCount + index + 1
  }

  private func index(kind: Int, of text: String) -> Int? {
    guard let number = Int(text), number > 0, String(number) == text else { return nil }
    return number - id(kind: kind, 0)
  }
}

/// The seed that a store keeps, and how many UUIDs it has given out.
final class StoreIds {
  /// The ledger's first record.
  private struct Header: Codable {
    let format: Int
    let seed: Int
    var usedCount: Int?
    var wipeCount: Int?
  }

  private let header: SingleRow<Header>
  private let uuidCount: SingleRow<Int>

  init(seed: Int, _ journal: Journal) {
    header = SingleRow(.store, Header(format: LedgerFormat.current, seed: seed), journal)
    uuidCount = SingleRow(.notificationCount, 0, journal)
  }

  var scheme: IdScheme { IdScheme(seed: header.value.seed, usedCount: header.value.usedCount ?? 0) }
  /// A row's key means nothing once this has changed.
  var wipeCount: Int { header.value.wipeCount ?? 0 }

  /// Lets `wipe` empty every table. Ids then go on past those of `rowCount` rows, because a backend
  /// may remember them, or else start afresh from a seed.
  func outlast(rowCount: Int, seed: Int?, _ wipe: () -> Void) {
    let (old, uuids, wipes) = (scheme, uuidCount.value, wipeCount)
    wipe()
    header.value = Header(
      format: LedgerFormat.current, seed: seed ?? old.seed,
      usedCount: seed == nil ? old.usedCount + rowCount : nil, wipeCount: wipes + 1)
    uuidCount.value = seed == nil ? uuids : 0
  }

  func nextUUID() -> UUID {
    uuidCount.value += 1
    return scheme.uuid(uuidCount.value)
  }
}
