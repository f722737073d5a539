import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellStore

/// The trace of one run: each step, and all that passed between the app and its store, disk and
/// server.
final class RunRecorder: Sendable {
  let trace: EventTrace = EventTrace()
  private let printed = Locked("")

  /// What the app printed.
  var output: String { printed.withLock { $0 } }

  func keepOutput(_ text: String) { printed.exchange(text) }

  func noteStep(_ line: String) {
    let isForApp = line.hasPrefix("app ") || line.hasPrefix("the ")
    trace.recordMessage(line, from: "Scenario", to: isForApp ? "App" : "Store")
  }

  func noteFault(_ violation: Violation) {
    trace.recordMessage("FAULT: \(violation.detail)", from: "App", to: "Scenario")
  }

  func noteCrash() { trace.recordMessage("CRASH", from: "Scenario", to: "App") }

  func noteWrite(to file: String, hasFailed: Bool) {
    trace.recordMessage("\(hasFailed ? "fail to save" : "save") \(file)", from: "App", to: "Disk")
  }

  func note(_ update: StoreUpdate) {
    let kinds = [
      ("deliver", update.transactions), ("revoke", update.revocations),
      ("amend", update.amendments),
    ]
    for (verb, transactions) in kinds where !transactions.isEmpty {
      trace.recordMessage(
        "\(verb) \(Self.list(transactions))", from: "Store", to: "App",
        payload: transactions.map(\.unverifiedPayload))
    }
    for payment in update.promotedPayments {
      trace.recordMessage("promote \(payment.productId)", from: "Store", to: "App")
    }
  }

  func note(_ query: DeviceQuery, _ answer: ToLaunch.StoreAnswer) {
    switch query {
    case .products: note("products", answer)
    case .transactions(let list, _): note(list == .all ? "all transactions" : "\(list)", answer)
    case .subscriptions: note("subscription status", answer)
    case .introOfferEligibility: note("isEligibleForIntroOffer", answer)
    default: break
    }
  }

  /// The answer is nil if the app crashed before it came.
  func note(_ request: DeviceRequest, _ answer: ToLaunch.StoreAnswer?) {
    switch request {
    case .purchase(let payment): note("purchase \(payment.productId)", answer)
    case .finish(let id): note("finish \(Self.short(id))", answer)
    case .restore: note("restore", answer)
    default: break
    }
  }

  func note(_ call: HTTPCall, _ answer: ToLaunch.NetworkAnswer, delay: Double) {
    let outcome: String =
      switch answer {
      case .reply(let reply): "HTTP \(reply.status)"
      case .askDriver(losesReply: false): "the driver's reply"
      case .askDriver, .lostReply: "the reply is lost"
      case .offline, .noHost: "no connection"
      }
    trace.recordMessage(
      "\(call.method) \(call.url.path())", from: "App", to: "Server",
      answer: delay >= 1 ? "\(outcome), after \(Int(delay)) s" : outcome)
  }

  private func note(_ question: String, _ answer: ToLaunch.StoreAnswer?) {
    var transactions: [Signed<TransactionInfo>]?
    var text: String?
    switch answer {
    case .refusal(let error): text = "threw \(error.code.rawValue)"
    case .reply(.purchase(.purchased(let sold))): transactions = [sold]
    case .reply(.purchase(.deferred)): text = "pending"
    case .reply(.transactions(let found)), .reply(.restore(let found)): transactions = found
    case .reply(.products(let products)): text = "\(products.count) found"
    case .reply(.introOfferEligibility(let isEligible)): text = "\(isEligible)"
    case .reply(.subscriptions(let all)):
      text = all.map { "\($0.transaction.unverifiedPayload.productId) \($0.state)" }
        .joined(separator: ", ")
    default: break
    }
    trace.recordMessage(
      question, from: "App", to: "Store",
      answer: (transactions.map(Self.list) ?? text).map { $0.isEmpty ? "none" : $0 },
      payload: transactions?.map(\.unverifiedPayload))
  }

  private static func list(_ transactions: [Signed<TransactionInfo>]) -> String {
    transactions.map(\.unverifiedPayload).map { "\($0.productId) \(short($0.transactionId))" }
      .joined(separator: ", ")
  }

  /// Within one run, the last digits tell transactions apart.
  private static func short(_ id: String) -> String { "#\(Int(id.suffix(4)) ?? 0)" }
}
