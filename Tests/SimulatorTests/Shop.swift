import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

let sampleCatalog = try! Catalog(
  contentsOf: Repository.root.appending(path: "Scenarios/Products.storekit"))

/// Midnight UTC of a day, or a whole timestamp, read by Foundation.
func date(_ text: String) -> Date {
  try! Date(text.contains("T") ? text : text + "T00:00:00Z", strategy: .iso8601)
}

/// A simulator on the sample catalog, starting on 1 January 2027, with its news recorded.
final class Shop {
  let store: StoreSimulator
  let timeline = Log<TimelineEntry>()
  private let notifications = Log<IssuedNotification>()
  private var tokens: [EventToken] = []

  init(_ setup: String = "", catalog: Catalog = sampleCatalog, ledger: (any Ledger)? = nil) throws {
    store = try StoreSimulator(catalog: catalog, ledger: ledger)
    tokens = [
      store.center.observe(TimelineEntry.self) { [timeline] in timeline.append($0) },
      store.center.observe(IssuedNotification.self) { [notifications] in notifications.append($0) },
    ]
    try run(setup)
  }

  /// Runs lines, which semicolons may separate, and returns their notifications.
  @discardableResult
  func run(_ lines: String) throws -> [IssuedNotification] {
    notifications.take()
    try store.run(lines.replacing(";", with: "\n"))
    return notifications.take()
  }

  /// The one notification that the lines send.
  func only(_ lines: String, sourceLocation: SourceLocation = #_sourceLocation) throws
    -> IssuedNotification
  {
    let sent = try run(lines)
    try #require(sent.count == 1, "\(sent.map(\.row))", sourceLocation: sourceLocation)
    return sent[0]
  }

  func refusal(_ line: String) -> ActionError? {
    #expect(throws: ScenarioError.self) { try run(line) }?.refusal
  }

  func transactions(_ customer: String = "a") throws -> [TransactionInfo] {
    try store.account(of: customer).transactions
  }
}

extension IssuedNotification {
  /// Customer, type, subtype and status, as in "a SUBSCRIBED/INITIAL_BUY 1".
  var row: String {
    let kind = [type.rawValue, subtype?.rawValue].compactMap { $0 }.joined(separator: "/")
    return [customer, kind, status.map { "\($0.rawValue)" }].compactMap { $0 }
      .joined(separator: " ")
  }
}
