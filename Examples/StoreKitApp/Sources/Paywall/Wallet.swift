/// The packs of coins that were granted, by transaction id, so that none is granted twice.
public struct Wallet: Codable, Sendable {
  /// How many packs each transaction gave.
  public var packs: [UInt64: Int] = [:]

  /// Makes an empty wallet.
  public init() {}
}
