/// Which of some items has the focus. It stays with its item while others come and go.
struct Focus {
  /// The item's place, or the nearest to where it was.
  private(set) var index: Int = 0
  /// Whether the item has gone, and the customer has not yet chosen another.
  private(set) var isLost: Bool = false
  private var ids: [String] = []

  /// Takes in the items as they now are.
  mutating func follow(in latest: [String]) {
    defer { ids = latest }
    guard let id = ids.dropFirst(index).first, latest.dropFirst(index).first != id else { return }
    let found = latest.firstIndex(of: id)
    isLost = isLost || found == nil
    index = found ?? max(min(index, latest.count - 1), 0)
  }

  /// Stops at the ends.
  mutating func move(to place: Int) {
    (index, isLost) = (max(min(place, ids.count - 1), 0), false)
  }
}
