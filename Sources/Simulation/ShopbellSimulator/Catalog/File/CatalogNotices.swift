/// Collects what the owner of a file should hear about, though it loads.
final class CatalogNotices {
  private static let limit: Int = 20

  private var unsimulated: [String] = []
  private var remarks: [String] = []

  func noteUnsimulated(_ feature: String) {
    if !unsimulated.contains(feature) { unsimulated.append(feature) }
  }

  func note(_ remark: String) { remarks.append(remark) }

  var all: [String] {
    var all = Array(remarks.prefix(Self.limit))
    if remarks.count > Self.limit { all.append("and \(remarks.count - Self.limit) more notices") }
    guard !unsimulated.isEmpty else { return all }
    return ["not simulated, and so left out: \(unsimulated.joined(separator: ", "))"] + all
  }
}
