import Foundation
import ShopbellReceipts
import ShopbellSimulator
import ShopbellStore

/// Apple's `verifyReceipt` for a simulated store, from a request's body to a reply's. It knows
/// nothing of HTTP, and any thread may use it.
package struct VerifyReceiptService: Sendable {
  private let simulator: StoreSimulator
  private let signer: StoreSigner
  private let sharedSecret: String?
  /// Like Apple, it takes any app's receipt, and leaves the bundle id to the caller.
  private let verifier: StoreVerifier

  /// - Parameters:
  ///   - simulator: A store that a `StoreSigner` signs for.
  ///   - sharedSecret: The password to demand. With nil, any passes.
  package init(simulator: StoreSimulator, sharedSecret: String?) throws(ActionError) {
    guard let signer = simulator.signer as? StoreSigner else {
      throw ActionError(.notApplicable, "verifyReceipt needs a simulator that has a StoreSigner")
    }
    (self.simulator, self.signer, self.sharedSecret) = (simulator, signer, sharedSecret)
    verifier = StoreVerifier(
      expecting: ExpectedOrigin(bundleId: nil, environments: nil),
      roots: TrustedRoots(adding: [signer.rootCertificate], trustsXcodeReceipts: false),
      now: { simulator.now })
  }

  /// Answers one request. Whatever goes wrong, the reply has one of Apple's statuses.
  ///
  /// - Parameters:
  ///   - body: The request's JSON.
  ///   - address: Which of Apple's two URLs was called. By default it is the store's own.
  package func reply(to body: Data, at address: StoreEnvironment? = nil) -> VerifyReceiptReply {
    let address = address ?? simulator.environment
    do {
      if let status = try simulator.transact({ $0.takeReceiptFault() }) {
        throw ReceiptRefusal(status, "the action 'verify-receipt \(status)' asked for it")
      }
      return try reply(to: VerifyReceiptRequest(body), at: address)
    } catch let refusal as ReceiptRefusal {
      return VerifyReceiptReply(refusal, environment: address)
    } catch {
      return VerifyReceiptReply(ReceiptRefusal(.internalError, "\(error)"), environment: address)
    }
  }

  private func reply(to request: VerifyReceiptRequest, at address: StoreEnvironment) throws
    -> VerifyReceiptReply
  {
    let (sent, isOurs) = try authenticate(request.receipt)
    guard sent.environment == address else {
      throw ReceiptRefusal(
        address == .production ? .sandboxReceipt : .productionReceipt,
        "the receipt is from \(sent.environment.rawValue), and this URL is \(address.rawValue)'s")
    }
    try check(request.password, for: sent)

    var fields = VerifyReceiptFields(sent, requestDate: simulator.now)
    if isOurs, let holder = sent.holder {
      let latest = try LatestPurchases(of: holder, in: simulator)
      fields.add(latest, excludingOld: request.excludesOldTransactions)
      if latest.receipt.hasSubscription {
        // The opaque value is the same, so the hash still ties the receipt to the sender's device.
        var fresh = latest.receipt
        fresh.deviceHash = sent.deviceHash
        fields.add(latestReceipt: try signer.sign(fresh), renewals: latest.renewals)
      }
    }
    return VerifyReceiptReply(fields)
  }

  /// Apple's own receipts are authentic too, but this store knows nothing of their customers.
  private func authenticate(_ data: Data) throws(ReceiptRefusal) -> (AppReceipt, isOurs: Bool) {
    do {
      let receipt = try verifier.verify(receipt: data).payload
      let hasOurRoot = data.range(of: signer.rootCertificate) != nil
      return (receipt, hasOurRoot && receipt.bundleId == simulator.bundleId)
    } catch {
      let isUnreadable = [.malformed, .tooLarge, .wrongKind].contains(error.code)
      // The verifier's advice on trusting another root does not apply here.
      let isForeign = [.untrustedRoot, .xcodeNotTrusted].contains(error.code)
      let reason = isForeign ? "neither this store nor Apple signed it" : error.reason
      throw ReceiptRefusal(isUnreadable ? .malformed : .notAuthentic, reason)
    }
  }

  private func check(_ password: String?, for receipt: AppReceipt) throws(ReceiptRefusal) {
    if password == nil, receipt.hasSubscription {
      throw ReceiptRefusal(.wrongSecret, "a receipt with a subscription needs a password")
    }
    if let password, let sharedSecret, !password.utf8.elementsEqual(sharedSecret.utf8) {
      throw ReceiptRefusal(.wrongSecret, "the password is not the shared secret")
    }
  }
}

extension AppReceipt {
  fileprivate var hasSubscription: Bool { purchases.contains { $0.expiresDate != nil } }
}
