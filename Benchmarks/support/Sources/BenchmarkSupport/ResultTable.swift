import Foundation

/// Our figures beside a peer's, with the ratio and the target. Every figure is a cost, such as a
/// time or a size, so less is better.
public struct ResultTable: CustomStringConvertible {
  /// What a row is meant to reach.
  public enum Target {
    /// The peer's figure is at least this many times ours.
    case timesFaster(Double)
    /// Our figure is at most this many times the peer's.
    case atMostTimes(Double)
    /// Our figure is at most this.
    case atMost(Double)
  }

  private let title: String
  private var rows: [[String]]

  /// Creates an empty table, whose second column of figures is headed `peer`.
  public init(_ title: String, peer: String) {
    self.title = title
    rows = [["Work", "Shopbell", peer, "Ratio", "Target", ""]]
  }

  /// Adds a row.
  public mutating func add(
    _ work: String, ours: Double, peer: Double? = nil, unit: String = "ns", target: Target? = nil
  ) {
    func amount(_ value: Double) -> String {
      Self.rounded(value) + (unit.isEmpty ? "" : " \(unit)")
    }
    let cost = ours / (peer ?? .nan)
    var ratio = cost.isNormal ? "\(Self.rounded(1 / cost))x" : ""
    var goal: (text: String, isMet: Bool)?
    switch target {
    case .timesFaster(let factor):
      goal = (String(format: ">= %gx", factor), 1 / cost >= factor)
    case .atMostTimes(let factor):
      ratio = String(format: "%.2f of it", cost)
      goal = (String(format: "<= %g", factor), cost <= factor)
    case .atMost(let limit):
      goal = (String(format: "<= %g", limit), ours <= limit)
    case nil:
      break
    }
    let verdict = goal.map { $0.isMet ? "met" : "MISSED" } ?? ""
    rows.append([work, amount(ours), peer.map(amount) ?? "", ratio, goal?.text ?? "", verdict])
  }

  /// The table as aligned text.
  public var description: String {
    let widths = rows[0].indices.map { column in rows.map(\.[column].count).max() ?? 0 }
    let lines = rows.map { row in
      row.enumerated().map { column, cell in
        let padding = String(repeating: " ", count: widths[column] - cell.count)
        return column == 0 ? cell + padding : padding + cell
      }
      .joined(separator: "  ").replacingOccurrences(
        of: " +$", with: "", options: .regularExpression)
    }
    return ([title] + lines).joined(separator: "\n") + "\n"
  }

  private static func rounded(_ value: Double) -> String {
    String(format: value >= 100 || value == 0 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value)
  }
}
