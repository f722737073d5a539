import Foundation
import ShopbellStore
import TextKit

package typealias CustomerKey = RowKey<Customer>

package struct Customer: KeyedRow {
  package static var kind: RecordKind { .customer }

  let name: String
  /// The `signedDate` of the latest change, in Unix milliseconds.
  var lastChange: Int64 = .min
}

/// Who the store's customers are.
package final class Customers {
  private let rows: RowTable<Customer>
  private var keysByName: [String: CustomerKey] = [:]

  init(_ journal: Journal) {
    rows = RowTable(journal)
    rows.didChange = { [unowned self] key, customer, exists in
      if !exists || key.index == keysByName.count { keysByName[customer.name] = exists ? key : nil }
    }
  }

  /// In order of first mention.
  package var names: [String] { rows.keys.map(name) }
  var count: Int { rows.count }
  var changedKeys: [CustomerKey] { rows.changedKeys }

  package func name(of key: CustomerKey) -> String { rows[key].name }
  package func find(_ name: String) -> CustomerKey? { keysByName[name] }
  func contains(_ key: CustomerKey) -> Bool { rows.contains(key) }

  /// A customer exists from first mention.
  func findOrAdd(_ name: String) throws -> CustomerKey {
    if let key = find(name) { return key }
    try Name.check(name, of: "customer")
    return rows.append(Customer(name: name))
  }

  /// Changes made in one simulated instant are a millisecond apart, so that readers can order them.
  func recordChange(to key: CustomerKey, at now: Date) {
    rows.update(key) { $0.lastChange = max(now.wireMilliseconds, $0.lastChange + 1) }
  }

  func signedDate(for key: CustomerKey, at now: Date) -> Date {
    Date(timeIntervalSince1970: Double(max(now.wireMilliseconds, rows[key].lastChange)) / 1000)
  }

  /// For a clock that starts anew, perhaps earlier.
  func forgetChangeDates() {
    for key in rows.keys { rows.update(key) { $0.lastChange = .min } }
  }
}

/// The rule for the names of customers and devices, which must fit on a scenario line.
enum Name {
  static let limit: Int = 200

  static func check(_ name: String, of kind: String) throws(ActionError) {
    guard !name.isEmpty, name.utf8.count <= limit, name.terminalSafe == name,
      !name.contains(where: \.isNewline)
    else {
      throw ActionError(
        .invalidArgument, "a \(kind)'s name takes 1 to \(limit) bytes and no control characters")
    }
  }
}
