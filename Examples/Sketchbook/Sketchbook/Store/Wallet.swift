import Foundation

/// The ink that the user has bought. It is saved as one value, so a crash cannot split it.
struct Wallet: Codable {
  static let dropsInBottle: Int = 100

  private(set) var ink: Int = 0
  private var creditedIds: Set<UInt64> = []

  static func load() -> Wallet {
    UserDefaults.standard.data(forKey: "wallet")
      .flatMap { try? JSONDecoder().decode(Wallet.self, from: $0) } ?? Wallet()
  }

  mutating func credit(bottles: Int, for transactionId: UInt64) {
    guard creditedIds.insert(transactionId).inserted else { return }
    ink += bottles * Self.dropsInBottle
    UserDefaults.standard.set(try? JSONEncoder().encode(self), forKey: "wallet")
  }
}
