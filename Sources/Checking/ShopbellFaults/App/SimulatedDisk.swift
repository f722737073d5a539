import ShopbellStore
import Synchronization

/// Storage that survives a crash. Each write is atomic, may fail, and has a crash point on
/// either side.
///
/// It keeps values as they are, so store structs or `Data`: a change to a stored object would
/// get past every crash point.
public struct SimulatedDisk: Sendable {
  final class Contents: Sendable {
    let values: Mutex<[String: any Sendable]> = Mutex([:])
  }

  let contents: Contents
  let process: AppProcess

  /// The value under a key, or nil if there is none of that type.
  public func read<Value: Sendable>(_ key: String, as type: Value.Type = Value.self) -> Value? {
    contents.values.withLock { $0[key] } as? Value
  }

  /// Stores a value under a key.
  public func write(_ value: some Sendable, to key: String) throws {
    try change { $0[key] = value }
  }

  /// Storage for `Entitlements`. Stores with different names share nothing.
  public func grantStore(named name: String = "grants") -> any GrantStore {
    DiskGrantStore(disk: self, key: name)
  }

  fileprivate func change(_ body: (inout [String: any Sendable]) -> Void) throws {
    try process.pass(.beforeSave)
    try process.checkStorage()
    contents.values.withLock { body(&$0) }
    try process.pass(.afterSave)
  }
}

private struct DiskGrantStore: GrantStore {
  let disk: SimulatedDisk
  let key: String

  func loadGrants() -> [Grant] { disk.read(key) ?? [] }

  func save(_ grant: Grant) throws {
    try disk.change { values in
      var grants = values.removeValue(forKey: key) as? [Grant] ?? []
      grants.removeAll { $0.transactionId == grant.transactionId }
      grants.append(grant)
      values[key] = grants
    }
  }
}
