import Foundation

/// The verified facts about one customer's purchases, and which of them the app has saved.
struct Holdings {
  /// One thing that was paid for, and so one grant.
  enum Key: Hashable {
    case transaction(id: String)
    /// A subscription's period, which the store may send under several transaction ids.
    case period(productId: String, webOrderLineItemId: String)

    init(_ info: TransactionInfo) {
      // Xcode's test store writes "0", which names no period.
      if info.type == .autoRenewable, let id = info.webOrderLineItemId, id != "0" {
        self = .period(productId: info.productId, webOrderLineItemId: id)
      } else {
        self = .transaction(id: info.transactionId)
      }
    }
  }

  private struct Purchase {
    /// The id that its grant is stored under: the first that it came with.
    var grantId: String
    /// The newest version under each of its transaction ids.
    var versions: [Verified<TransactionInfo>]
  }

  /// The newest renewal info, by original transaction id.
  private(set) var renewalInfos: [String: RenewalInfo] = [:]
  /// Whether the store has said what the customer holds. Until then, absence proves nothing.
  private(set) var isComplete = false
  private var purchases: [Key: Purchase] = [:]
  private var grants: [Key: (id: String, transaction: Verified<TransactionInfo>)] = [:]
  private var unsavedKeys: [Key] = []

  /// The version of each purchase that counts.
  var transactions: [Key: Verified<TransactionInfo>] { purchases.mapValues(current) }
  /// The version of each purchase that is in the app's storage.
  var saved: [Key: Verified<TransactionInfo>] { grants.mapValues(\.transaction) }

  /// What the app's storage lacks, each with the id to store it under.
  var unsaved: [(id: String, transaction: Verified<TransactionInfo>)] {
    unsavedKeys.compactMap { purchases[$0] }.map { ($0.grantId, current(of: $0)) }
  }

  func isSaved(_ key: Key) -> Bool { grants[key] != nil && !unsavedKeys.contains(key) }

  /// Takes in a transaction. `isDelivery` says that the store wants it granted and finished.
  mutating func learn(_ incoming: Verified<TransactionInfo>, isDelivery: Bool) {
    let key = Key(incoming.payload)
    let grant = grants[key]
    var purchase =
      purchases[key] ?? Purchase(grantId: grant?.id ?? incoming.transactionId, versions: [])
    if let known = purchase.versions.firstIndex(where: incoming.hasSameId) {
      if !purchase.versions[known].isNewer(than: incoming) { purchase.versions[known] = incoming }
    } else {
      purchase.versions.append(incoming)
    }
    purchases[key] = purchase

    // A consumable that this app never received was spent elsewhere, and is not granted again.
    let isOurs = isDelivery || incoming.type != .consumable || grant != nil
    let isNews = grant?.transaction.hasSameTerms(as: current(of: purchase)) != true
    if isOurs && isNews && !unsavedKeys.contains(key) { unsavedKeys.append(key) }
  }

  mutating func learn(_ incoming: RenewalInfo) {
    let known = renewalInfos[incoming.originalTransactionId]
    if known?.signedDate ?? .distantPast <= incoming.signedDate ?? .distantPast {
      renewalInfos[incoming.originalTransactionId] = incoming
    }
  }

  /// Takes the store's word on everything that the store remembers, which consumables are not.
  mutating func replace(with current: [Verified<TransactionInfo>], renewalInfos: [RenewalInfo]) {
    let currentKeys = Set(current.map { Key($0.payload) })
    purchases = purchases.filter { key, purchase in
      let type = purchase.versions[0].type
      return type == .consumable || currentKeys.contains(key)
        || (unsavedKeys.contains(key) && type == .autoRenewable)
    }
    self.renewalInfos = [:]
    for info in renewalInfos { learn(info) }
    for transaction in current { learn(transaction, isDelivery: false) }
    isComplete = true
  }

  /// Takes in a grant from the app's storage.
  mutating func load(_ grant: Verified<TransactionInfo>, id: String) {
    let key = Key(grant.payload)
    markSaved(grant, id: id)
    guard purchases[key] != nil || !isComplete || grant.type == .consumable else { return }
    purchases[key]?.grantId = id
    // Either may be newer: another process can save, and a save of ours can fail.
    let known = purchases[key]?.versions.first(where: grant.hasSameId) ?? grant
    learn(grant.isNewer(than: known) ? grant : known, isDelivery: false)
  }

  mutating func markSaved(_ transaction: Verified<TransactionInfo>, id: String) {
    let key = Key(transaction.payload)
    grants[key] = (id, transaction)
    unsavedKeys.removeAll { $0 == key }
  }

  /// The store may amend one id of a period and go on signing the others as they were. So the
  /// date of signing settles nothing between ids, and the terms must.
  private func current(of purchase: Purchase) -> Verified<TransactionInfo> {
    let versions = purchase.versions
    guard versions.count > 1 else { return versions[0] }
    let revoked = versions.first { $0.revocationDate != nil }
    let cutShort = versions.first { version in
      guard let renewal = renewalInfos[version.originalTransactionId], let end = renewal.renewalDate
      else { return false }
      return version.expiresDate == end && end <= renewal.signedDate ?? .distantPast
    }
    let longest = versions.max { $0.expiresDate ?? .distantPast < $1.expiresDate ?? .distantPast }
    return revoked ?? versions.first(where: \.isUpgraded) ?? cutShort ?? longest ?? versions[0]
  }
}

extension Verified<TransactionInfo> {
  fileprivate func hasSameId(as other: Self) -> Bool {
    payload.transactionId == other.transactionId
  }

  fileprivate func isNewer(than other: Self) -> Bool {
    payload.signedDate ?? .distantPast > other.signedDate ?? .distantPast
  }

  /// The store signs a transaction anew at each request, which is no reason to write it again.
  fileprivate func hasSameTerms(as other: Self) -> Bool {
    payload.revocationDate == other.revocationDate && payload.expiresDate == other.expiresDate
      && payload.isUpgraded == other.isUpgraded
  }
}
