import Synchronization

/// The app's saved coins. It stands for a file, so it outlives each launch of the app.
final class Purse: Sendable {
  struct DiskFull: Error {}

  private let credits = Recorder<(id: String, coins: Int)>()
  private let mishap = Mutex<(@Sendable () throws -> Void)?>(nil)

  /// Saves the coins and the id together, or throws and saves neither.
  func credit(_ coins: Int, for id: String) throws {
    try mishap.withLock { $0 }?()
    credits.add((id, coins))
  }

  /// Whether coins were ever saved for this id.
  func hasCredited(_ id: String) -> Bool { credits.values.contains { $0.id == id } }

  var coins: Int { credits.values.reduce(0) { $0 + $1.coins } }

  /// Lets a check make something go wrong during each save, until it passes nil.
  func whileSaving(_ action: (@Sendable () throws -> Void)?) { mishap.withLock { $0 = action } }
}
