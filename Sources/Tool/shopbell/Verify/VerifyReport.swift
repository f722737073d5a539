import CommandLineKit
import Foundation
import InspectionKit
import ShopbellReceipts
import ShopbellStore

/// What `shopbell verify` prints for a person: each check, the contents, and the verdict.
struct VerifyReport {
  private let inspection: Inspection

  init(_ inspection: Inspection) { self.inspection = inspection }

  var lines: [String] { checks + contents + ["", verdict.terminalSafe] }

  private var checks: [String] {
    let rows = inspection.checks.map { [$0.result.label, $0.name.label, $0.detail] }
    var (lines, within) = (["Checks"], String?.none)
    for (check, line) in zip(inspection.checks, Table(rows: rows).lines) {
      if let key = check.within, key != within { lines.append("Checks of \(key)") }
      within = check.within
      lines.append("  " + line)
    }
    return lines
  }

  private var contents: [String] {
    guard let payload = inspection.payload else { return [] }
    let warning = inspection.failure == nil ? "" : " (unverified, so trust none of it)"
    let nested = inspection.nested.sorted { $0.key < $1.key }.map { ("Contents of \($0)", $1) }
    return ([("Contents", payload)] + nested).flatMap { title, payload in
      ["", title + warning] + Table(rows: rows(of: payload)).lines.map { "  " + $0 }
    } + purchases(in: payload)
  }

  private func rows(of value: JSONValue, at path: String = "") -> [[String]] {
    // Every value beneath a key repeats it, so a huge key must be cut.
    func below(_ key: String) -> String { (path.isEmpty ? key : "\(path).\(key)").clipped(to: 100) }
    switch value {
    case .object(let members):
      return members.sorted { $0.key < $1.key }
        .filter { !(inspection.kind == .appReceipt && $0.key == "purchases") }
        .flatMap { rows(of: $1, at: below($0)) }
    case .array(let items):
      return items.enumerated().flatMap { rows(of: $1, at: below(String($0))) }
    default:
      return [[path, text(of: value, key: path)]]
    }
  }

  private func purchases(in payload: JSONValue) -> [String] {
    guard inspection.kind == .appReceipt, case .array(let purchases) = payload["purchases"] else {
      return []
    }
    guard !purchases.isEmpty else { return ["", "No purchases"] }
    let columns = [
      ("Bought", "purchaseDate"), ("Product", "productId"), ("Quantity", "quantity"),
      ("Transaction", "transactionId"), ("Expires", "expiresDate"),
      ("Cancelled", "cancellationDate"), ("Offer", "promotionalOfferId"),
    ].filter { _, key in purchases.contains { $0[key] != nil } }
    let rows = purchases.map { purchase in
      columns.map { _, key in purchase[key].map { text(of: $0, key: key) } ?? "-" }
    }
    let table = Table(
      header: columns.map(\.0), rows: rows.sorted { $0.lexicographicallyPrecedes($1) })
    return ["", "Purchases (\(purchases.count)), oldest first"] + table.lines.map { "  " + $0 }
  }

  private func text(of value: JSONValue, key: String) -> String {
    if let milliseconds = value.double, key.hasSuffix("Date") {
      return Date(wireMilliseconds: milliseconds).iso8601Text
    }
    switch value {
    case .integer(let amount) where key.lowercased().hasSuffix("price"):
      return "\(amount) (\(Money(thousandths: amount)))"
    case .integer(let number): return String(number)
    case .number(let number): return String(number)
    case .bool(let flag): return String(flag)
    case .string(let text): return key.contains(".signed") ? "a JWS" : text.clipped(to: 500)
    case .null, .array, .object: return "null"
    }
  }

  private var verdict: String {
    if let failure = inspection.failure { return "NOT VALID: \(failure)" }
    let skipped = VerificationTrace.Name.identity.filter { name in
      inspection.checks.contains { $0.name == name && $0.result == .skipped && $0.within == nil }
    }
    let caveat =
      skipped.isEmpty ? "" : " Not checked: \(skipped.map(\.label).joined(separator: ", "))."
    return "Valid \(inspection.kind?.label ?? "JWS").\(caveat)"
  }
}

extension VerificationTrace.Name {
  fileprivate static let identity: [Self] = [.bundleId, .environment, .version, .device]

  fileprivate var label: String { self == .bundleId ? "bundle id" : rawValue }
}

extension VerificationTrace.Result {
  fileprivate var label: String {
    switch self {
    case .passed: "ok"
    case .failed: "FAILED"
    case .skipped: "not checked"
    }
  }
}

extension PayloadKind {
  fileprivate var label: String {
    rawValue.map { $0.isUppercase ? " \($0.lowercased())" : String($0) }.joined()
  }
}

extension String {
  fileprivate func clipped(to count: Int) -> String {
    let start = unicodeScalars.prefix(count)
    return start.endIndex == endIndex ? self : String(start) + "..."
  }
}
