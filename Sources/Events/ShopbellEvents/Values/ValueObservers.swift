/// One observer of a live value.
@usableFromInline
final class ValueObserver<Value> {
  let id: Int
  @usableFromInline let connection: Connection
  @usableFromInline let send: (Value) -> Void

  init(id: Int, connection: Connection, send: @escaping (Value) -> Void) {
    self.id = id
    self.connection = connection
    self.send = send
  }
}

/// The observers of a live value, in the order of registration. A plain value: `LiveCell` locks it.
@usableFromInline
struct ValueObservers<Value> {
  @usableFromInline var list: [ValueObserver<Value>] = []
  private var lastID = 0
  private var sweepThreshold = leastSweepThreshold
  private var isClosed = false

  private static var leastSweepThreshold: Int { 32 }

  mutating func add(_ connection: Connection, _ send: @escaping (Value) -> Void) -> ValueObserver<
    Value
  > {
    lastID += 1
    let observer = ValueObserver(id: lastID, connection: connection, send: send)
    if !isClosed { list.append(observer) }
    return observer
  }

  mutating func remove(id: Int) -> ValueObserver<Value>? {
    var range = list.indices
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      if list[middle].id == id { return list.remove(at: middle) }
      range = list[middle].id < id ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return nil
  }

  /// The observers to check for freed owners. Nothing tells us when an owner goes, so a check is due
  /// each time the list could have grown by half.
  mutating func takeSweepIfDue() -> [ValueObserver<Value>] {
    guard lastID >= sweepThreshold else { return [] }
    sweepThreshold = lastID + max(Self.leastSweepThreshold, list.count / 2)
    return list
  }

  mutating func close() -> [ValueObserver<Value>] {
    isClosed = true
    return exchange(&list, with: [])
  }
}
