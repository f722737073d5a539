import Foundation
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

/// The apps of one trial's users: their tokens, and the purchases that they have to submit.
struct UserApps {
  /// A purchase as its app first saw it.
  private struct Purchase {
    let customer: String
    let info: TransactionInfo
    let submission: BackendRoutes.Submission
    var tries: Int = 0
    var isOwed: Bool = true
  }

  private static let tryLimit: Int = 3
  /// With a notification beside them, they still fit the shortest listen queue in common use.
  private static let simultaneousCopies: Int = 4

  private let store: StoreSimulator
  private let routes: BackendRoutes
  private var purchases: [Purchase] = []
  /// In order of first mention. The backend has met none of the tokens before.
  private(set) var users: [(name: String, token: UUID)] = []
  /// The backend's latest answer to a user's own purchase.
  private(set) var lastReply: BackendRoutes.Reply?

  init(store: StoreSimulator, routes: BackendRoutes) { (self.store, self.routes) = (store, routes) }

  func knows(_ name: String) -> Bool { users.contains { $0.name == name } }

  mutating func token(of name: String) -> UUID {
    if let user = users.first(where: { $0.name == name }) { return user.token }
    users.append((name, UUID()))
    return token(of: name)
  }

  /// Takes in what was bought or gained. A receipt lacks a finished consumable, so that is finished
  /// only afterwards.
  mutating func collectPurchases() throws {
    for (name, token) in users {
      let account = try store.account(of: name)
      for info in account.transactions
      where info.transactionReason != .renewal
        && !purchases.contains(where: { $0.info.transactionId == info.transactionId })
      {
        let submission = BackendRoutes.Submission(
          appAccountToken: token.wireText, transactionId: info.transactionId,
          signedTransaction: Signed(info, signer: store.signer).jws,
          receipt: try store.appReceipt(for: name))
        purchases.append(Purchase(customer: name, info: info, submission: submission))
      }
      if !account.unfinishedIds.isEmpty { try store.perform(.finish(name)) }
    }
  }

  /// Whether the backend has yet to be told whose a purchase is. A change to a subscription that it
  /// knows needs no submission, because a customer can make that in the App Store's settings.
  var owesSubmission: Bool {
    let known = Set(purchases.filter { !$0.isOwed }.map(\.info.originalTransactionId))
    return purchases.contains { !known.contains($0.info.originalTransactionId) }
  }

  /// The step that an app would take next.
  ///
  /// - Parameters:
  ///   - retries: Whether to try again what the backend could not take.
  ///   - waitsWithConsumables: Whether to let the held notifications be the first to credit them.
  func nextSubmission(retries: Bool, waitsWithConsumables: Bool) -> StoreAction? {
    purchases.first {
      $0.isOwed && (retries || $0.tries == 0)
        && !(waitsWithConsumables && $0.info.type == .consumable)
    }.map { .backend(.submit(customer: $0.customer, product: $0.info.productId)) }
  }

  /// Posts the purchase that is owed, or else the latest.
  mutating func submit(
    _ productId: String, of customer: String, as user: String?, manner: BackendAction.Manner?,
    inOutage: Bool
  ) async throws {
    let own = purchases.indices.filter {
      purchases[$0].customer == customer && purchases[$0].info.productId == productId
    }
    guard let index = own.first(where: { purchases[$0].isOwed }) ?? own.last else {
      throw ActionError(.notFound, "\(customer) has no purchase of \(productId) to submit")
    }
    let isHonest = user ?? customer == customer && manner != .otherId
    guard isHonest || !purchases[index].isOwed || purchases[index].info.appAccountToken != nil
    else {
      throw ActionError(
        .notApplicable, "it has no token, so \(customer) must submit it first, to show whose it is")
    }
    var submission = purchases[index].submission
    if manner == .otherId { submission.transactionId = "9" + submission.transactionId }
    submission.appAccountToken = token(of: user ?? customer).wireText
    let replies = await routes.post(
      submission, copies: manner == .atOnce ? Self.simultaneousCopies : 1)
    guard isHonest else { return }
    lastReply = replies.first(where: \.isAccepted) ?? replies.first
    purchases[index].tries += 1
    // Any other refusal may only mean that the notification came first. The grants will tell.
    let mayPass =
      replies.contains(where: \.isWorthRetrying) && purchases[index].tries < Self.tryLimit
    purchases[index].isOwed =
      purchases[index].isOwed && lastReply?.isAccepted != true && (inOutage || mayPass)
  }
}
