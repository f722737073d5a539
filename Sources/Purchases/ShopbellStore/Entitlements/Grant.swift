import Synchronization

/// The record that an app has given the customer what one transaction paid for.
///
/// It holds the store's signed word, which ``Entitlements`` verifies again at each launch, so
/// editing saved grants unlocks nothing.
public struct Grant: Sendable, Hashable, Codable {
  /// The newest version of the transaction.
  public let transaction: Signed<TransactionInfo>
  /// Set only where it differs from the id in ``transaction``.
  private let firstTransactionId: String?

  init(_ verified: Verified<TransactionInfo>, id: String) {
    transaction = verified.signed
    firstTransactionId = id == verified.transactionId ? nil : id
  }

  /// The key to store the grant under, which may differ from the id in ``transaction``.
  ///
  /// Production sometimes sends one period of a subscription again under a new id, with the same
  /// `webOrderLineItemId`. That is one grant: the repeat is finished and nothing more is saved. A
  /// refund or an extension under either id is saved under the first.
  public var transactionId: String {
    firstTransactionId ?? transaction.unverifiedPayload.transactionId
  }

  /// What was bought.
  public var productId: String { transaction.unverifiedPayload.productId }
  /// How many the customer is owed: the quantity, or 0 after a refund.
  public var units: Int { transaction.unverifiedPayload.unitsOwed }
}

/// An app's durable storage for grants.
public protocol GrantStore: Sendable {
  /// Every grant that was saved.
  func loadGrants() async throws -> [Grant]

  /// Stores a grant in place of any with the same transaction id, in one atomic write.
  ///
  /// An app that keeps a balance changes it in that same write, by the difference between the
  /// new ``Grant/units`` and the old. Return only once the write would survive a crash.
  func save(_ grant: Grant) async throws
}

/// Grants kept in memory, for tests and previews. Give one to two launches to model a disk.
public final class MemoryGrantStore: GrantStore {
  private let grants = Mutex<[String: Grant]>([:])

  /// Makes an empty store.
  public init() {}

  /// Every grant that was saved, by rising transaction id.
  public func loadGrants() -> [Grant] {
    grants.withLock { $0.values.sorted { $0.transactionId < $1.transactionId } }
  }

  /// Stores a grant in place of any with the same transaction id.
  public func save(_ grant: Grant) {
    grants.withLock { $0[grant.transactionId] = grant }
  }
}

extension TransactionInfo {
  var unitsOwed: Int { revocationDate == nil ? quantity : 0 }
}
