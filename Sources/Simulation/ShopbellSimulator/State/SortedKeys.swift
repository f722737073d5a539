/// A set of keys, oldest first. Adding the newest, which is the usual change, costs nothing extra.
package struct SortedKeys<Row: KeyedRow> {
  package private(set) var all: [RowKey<Row>] = []

  package init() {}

  package mutating func set(_ key: RowKey<Row>, isMember: Bool) {
    var (low, high) = (all.last.map { $0 < key } == true ? all.count : 0, all.count)
    while low < high {
      let middle = (low + high) / 2
      if all[middle] < key { low = middle + 1 } else { high = middle }
    }
    let isThere = low < all.count && all[low] == key
    if isMember && !isThere { all.insert(key, at: low) }
    if isThere && !isMember { all.remove(at: low) }
  }
}
