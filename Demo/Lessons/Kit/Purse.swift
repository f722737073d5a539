import Synchronization

/// The app's saved coins in exercise 6. It stands for a file, so it outlives each launch of the app.
public final class Purse: Sendable {
  /// What a save throws when there is no room.
  public struct DiskFull: Error {
    /// Creates the error.
    public init() {}
  }

  private let credits = Recorder<(id: String, coins: Int)>()
  private let willSave = Mutex<(@Sendable (Int) throws -> Void)?>(nil)

  /// Creates an empty purse.
  public init() {}

  /// Saves the coins and the id together, or throws and saves neither.
  public func credit(_ coins: Int, for id: String) throws {
    try willSave.withLock { $0 }?(coins)
    credits.add((id, coins))
  }

  /// Whether coins were ever saved for this id.
  public func hasCredited(_ id: String) -> Bool { credits.values.contains { $0.id == id } }

  /// All the coins that were saved.
  public var coins: Int { credits.values.reduce(0) { $0 + $1.coins } }

  /// Lets a check see the coins of each save, and make it go wrong.
  public func whileSaving(_ action: (@Sendable (Int) throws -> Void)?) {
    willSave.withLock { $0 = action }
  }
}
