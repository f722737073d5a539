import ShopbellEvents

/// Gathers the faults of a bridge's links into one state, and reports each fault once.
final class Health: Sendable {
  private struct Record {
    var faults: [ObjectIdentifier: RedisError] = [:]
    var isClosed = false

    var state: RedisBridge.State { isClosed ? .closed : faults.isEmpty ? .connected : .retrying }
  }

  let state: LiveValue<RedisBridge.State>
  private let report: @Sendable (RedisError) -> Void
  private let record = Locked(Record())
  /// A trace names the sender of a change after its file, and users know only the bridge.
  private let site: (file: StaticString, line: UInt)

  init(
    center: EventCenter, report: @escaping @Sendable (RedisError) -> Void,
    file: StaticString = #fileID, line: UInt = #line
  ) {
    site = (file, line)
    state = LiveValue(.connected, center: center, named: "RedisBridge.state")
    self.report = report
  }

  func fault(of link: Link) -> RedisError? { record.withLock { $0.faults[ObjectIdentifier(link)] } }

  func note(_ fault: RedisError, of link: Link) {
    var isNews = false
    change { record in
      isNews = !record.isClosed && !record.faults.values.contains(fault)
      record.faults[ObjectIdentifier(link)] = fault
    }
    if isNews { report(fault) }
  }

  func noteRecovery(of link: Link) { change { $0.faults[ObjectIdentifier(link)] = nil } }

  func close() { change { $0.isClosed = true } }

  private func change(_ body: (inout Record) -> Void) {
    let hasChanged = record.withLock { record in
      let before = record.state
      body(&record)
      return record.state != before
    }
    // Read again inside the update, so that of two threads the later leaves the true state.
    guard hasChanged else { return }
    state.update(file: site.file, line: site.line) { $0 = record.withLock { $0.state } }
  }
}
