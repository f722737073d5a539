import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

/// Makes what a store never signed, or signed for another app or environment.
struct Forger: Sendable {
  typealias Flaw = BackendAction.Flaw

  private let store: StoreSimulator
  private let stranger: StoreSigner
  private let impostor: ImpostorSigner

  init(server: StoreServer) throws {
    store = server.simulator
    (stranger, impostor) = try (StoreSigner(), ImpostorSigner(showingRoot: server.rootCertificate))
  }

  /// The notification of a purchase that the store knows nothing of.
  func purchase(of productId: String, by token: UUID, flaw: Flaw) throws -> String {
    let notification = try shop(selling: productId, to: token, flaw: flaw).notification
    return try spoiled(notification, by: flaw)
  }

  /// An app's report of such a purchase.
  func submission(of productId: String, by token: UUID, flaw: Flaw) throws
    -> BackendRoutes.Submission?
  {
    let (notification, shop) = try shop(selling: productId, to: token, flaw: flaw)
    guard let signed = notification.unverifiedPayload.data?.signedTransactionInfo else {
      return nil
    }
    return BackendRoutes.Submission(
      appAccountToken: token.wireText, transactionId: signed.unverifiedPayload.transactionId,
      signedTransaction: try editor(for: flaw).edited(signed.jws, isInner: true),
      receipt: try shop.appReceipt(for: AppAction.customer))
  }

  /// A true notification, turned into the refund of its purchase.
  func refund(after news: ServerNotification, flaw: Flaw) throws -> String {
    var refund = news.repeated(as: .refund, at: store.now + 1, signer: store.signer) {
      ($0.revocationDate, $0.revocationReason) = (store.now, .other)
    }
    if refund.data?.status != nil { refund.data?.status = .revoked }
    return try spoiled(Signed(refund, signer: store.signer), by: flaw)
  }

  /// A true notification, with another user's token in it.
  func theft(of news: ServerNotification, by thief: UUID, flaw: Flaw) throws -> String {
    var copy = news.repeated(as: news.notificationType, at: store.now + 1, signer: store.signer)
    copy.subtype = news.subtype
    let editor = editor(for: flaw) { $0.replace("appAccountToken", with: thief.wireText) }
    return try editor.edited(Signed(copy, signer: store.signer).jws)
  }

  /// A sound notification of any type, which repeats the customer's latest one, if there is any.
  func notification(of type: NotificationType, repeating news: ServerNotification?) -> String {
    var payload = ServerNotification(
      notificationType: type, notificationUUID: UUID().wireText, signedDate: store.now)
    if type == .externalPurchaseToken {
      let id = (store.environment == .sandbox ? "SANDBOX_" : "") + UUID().wireText
      var token = ServerNotification.ExternalPurchaseToken(
        externalPurchaseId: id, bundleId: store.bundleId)
      (token.appAppleId, token.tokenCreationDate) = (store.appAppleId, store.now)
      (payload.subtype, payload.externalPurchaseToken) = (.created, token)
    } else if let news, news.data != nil {
      (payload.data, payload.signedDate) = (news.data, news.signedDate)
    } else {
      payload.data = .init(bundleId: store.bundleId, environment: store.environment)
      payload.data?.appAppleId = store.appAppleId
    }
    return Signed(payload, signer: store.signer).jws
  }

  /// Another store, whose ids this one has never used, and its one notification.
  private func shop(selling productId: String, to token: UUID, flaw: Flaw) throws
    -> (notification: Signed<ServerNotification>, store: StoreSimulator)
  {
    let shop = try StoreSimulator(
      catalog: store.catalog, bundleId: bundleId(for: flaw), start: store.now,
      seed: .random(in: BackendCheck.forgedSeeds),
      signer: flaw == .otherApp ? store.signer : stranger)
    let issued = Locked<Signed<ServerNotification>?>(nil)
    let observation = shop.center.observe(IssuedNotification.self) { issued.exchange($0.signed) }
    defer { observation.cancel() }
    try shop.perform(
      .askToBuy(isOn: false), .resolve(),
      .buy(AppAction.customer, productId, token: token, finishes: false))
    guard let notification = issued.exchange(nil) else {
      throw ActionError(.notApplicable, "the catalog's settings hold up a purchase")
    }
    return (notification, shop)
  }

  private func bundleId(for flaw: Flaw) -> String {
    flaw == .otherApp ? "org.example.stranger" : store.bundleId
  }

  private func spoiled(_ notification: Signed<ServerNotification>, by flaw: Flaw) throws -> String {
    try editor(for: flaw).edited(notification.jws)
  }

  /// It leaves everything but the flaw as the store would have it.
  private func editor(for flaw: Flaw, edit: @escaping (inout JWSEditor.Members) -> Void = { _ in })
    -> JWSEditor
  {
    let other: StoreEnvironment = store.environment == .sandbox ? .production : .sandbox
    let environment: StoreEnvironment =
      flaw == .xcode ? .xcode : flaw == .otherEnvironment ? other : store.environment
    return JWSEditor { members in
      members.replace("bundleId", with: bundleId(for: flaw))
      members.replace("environment", with: environment.rawValue)
      if members["appAppleId"] != nil {
        members["appAppleId"] = .integer(store.appAppleId - (flaw == .otherApp ? 1 : 0))
      }
      edit(&members)
    } sign: { json, isInner in
      try sign(json, flaw: flaw, isInner: isInner)
    }
  }

  private func sign(_ json: Data, flaw: Flaw, isInner: Bool) throws -> String {
    let own: any PayloadSigner = store.signer ?? stranger
    switch flaw {
    case .otherRoot, .xcode: return stranger.sign(json: json)
    case .splicedChain: return try impostor.sign(json: json)
    case .badInner: return (isInner ? stranger : own).sign(json: json)
    case .otherApp, .otherEnvironment: return own.sign(json: json)
    case .noSignature:
      return "\(Base64URL.encode(Data(#"{"alg":"none"}"#.utf8))).\(Base64URL.encode(json))."
    case .changedPayload:
      let parts = own.sign(json: Data("{}".utf8)).split(separator: ".")
      return "\(parts[0]).\(Base64URL.encode(json)).\(parts[2])"
    }
  }
}

extension JWSEditor.Members {
  fileprivate mutating func replace(_ name: String, with text: String) {
    if self[name] != nil { self[name] = .string(text) }
  }
}

extension ServerNotification {
  /// The same contents under a new id and a later date, so that they pass for news.
  fileprivate func repeated(
    as type: NotificationType, at date: Date, signer: (any PayloadSigner)?,
    change: (inout TransactionInfo) -> Void = { _ in }
  ) -> ServerNotification {
    var copy = ServerNotification(
      notificationType: type, notificationUUID: UUID().wireText, signedDate: date)
    copy.data = data
    if var transaction = data?.signedTransactionInfo?.unverifiedPayload {
      transaction.signedDate = date
      change(&transaction)
      copy.data?.signedTransactionInfo = Signed(transaction, signer: signer)
    }
    if var renewal = data?.signedRenewalInfo?.unverifiedPayload {
      renewal.signedDate = date
      copy.data?.signedRenewalInfo = Signed(renewal, signer: signer)
    }
    return copy
  }
}
