import Foundation
import ShopbellEvents
import ShopbellStore

/// The latest chains to pass, found by the exact bytes that they were read from.
///
/// Reading and checking a chain costs many times what a signature does. Each verifier has its own
/// caches, since what passes depends on its roots.
final class ChainCache: Sendable {
  private typealias Entries = [(key: [UInt8], chain: TrustedChain)]

  static let capacity: Int = 32
  /// Apple's certificates take about 4 KB.
  static let largestKey: Int = 64 << 10

  private let entries = Locked(Entries())

  var count: Int { entries.withLock { $0.count } }

  /// `validate` runs outside the lock, so a stranger's chain holds up no other thread.
  func chain(
    for key: [UInt8], validate: () throws(VerificationFailure) -> TrustedChain
  ) throws(VerificationFailure) -> TrustedChain {
    guard key.count <= Self.largestKey else {
      throw VerificationFailure(
        .tooLarge, "the certificates are over the limit of \(Self.largestKey >> 10) KB")
    }
    if let chain = entries.withLock({ find(key, in: $0) }) { return chain }
    let chain = try validate()
    entries.withLock { entries in
      guard find(key, in: entries) == nil else { return }
      if entries.count == Self.capacity { entries.removeFirst() }
      entries.append((key, chain))
    }
    return chain
  }

  /// Comparing with a few entries is quicker than hashing kilobytes.
  private func find(_ key: [UInt8], in entries: Entries) -> TrustedChain? {
    entries.last { $0.key.count == key.count && memcmp($0.key, key, key.count) == 0 }?.chain
  }
}
