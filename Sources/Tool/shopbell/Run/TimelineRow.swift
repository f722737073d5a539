import Foundation
import ShopbellSimulator
import ShopbellStore
import TextKit

/// The columns of the printed timeline. Their widths are fixed, because rows print as they come.
extension TimelineEntry {
  static let header: String = columns("DATE (UTC)", "CUSTOMER", "WHAT HAPPENED", "MONEY", "ACCESS")

  static func row(passed check: StoreAction) -> String {
    columns("", "", "ok: \(check)", "", "")
  }

  var row: String {
    let time = date.iso8601Text.dropLast().map { $0 == "T" ? " " : $0 }
    let held = customer == nil ? "" : access.isEmpty ? "none" : access.joined(separator: ", ")
    return Self.columns(String(time), customer ?? "", summary, money, held)
  }

  private var money: String {
    let parts = [charged > .zero ? "\(charged)" : nil, refunded > .zero ? "-\(refunded)" : nil]
      .compactMap { $0 }
    return parts.isEmpty ? "" : (parts + [currency ?? ""]).joined(separator: " ")
  }

  private static func columns(_ cells: String...) -> String {
    let padded = zip(cells.map(\.terminalSafe), [19, 8, 52, 15, 0]).map { cell, width in
      cell + String(repeating: " ", count: max(0, width - cell.displayWidth))
    }
    var line = padded.joined(separator: "  ")
    while line.last == " " { line.removeLast() }
    return line
  }
}
