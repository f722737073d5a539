import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellSQLite
import ShopbellSimulator
import ShopbellStore
import Synchronization
import WallpaperPurchases

/// A simulator in this process, with its ledger and signing keys in a folder.
final class LocalStore: TestStore, PaymentSheetDelegate {
  let name: String = ""
  let verifier: any PayloadVerifier
  private let device: SimulatedDevice
  private let confirm: PaymentPrompt.Confirmation

  init(folder: URL, center: EventCenter, confirm: @escaping PaymentPrompt.Confirmation) throws {
    try folder.createFolder()
    let signer = try StoreSigner(folder: folder)
    let simulator = try StoreSimulator(
      catalog: StoreKitFile.catalog(), bundleId: Merchandise.bundleId, signer: signer,
      ledger: SQLiteLedger(folder: folder), center: center)
    device = try simulator.device(for: StoreState.customer)
    verifier = StoreVerifier(
      bundleId: Merchandise.bundleId, environments: [.sandbox], roots: [signer.rootCertificate])
    self.confirm = confirm
    device.sheetDelegate = self
  }

  var backend: any StoreBackend { device }
  var clock: any StoreClock { device.simulator.clock }

  func device(_ device: SimulatedDevice, shouldConfirm sheet: PaymentSheet) async -> Bool {
    let prompt = PaymentPrompt(
      sheet.product, due: sheet.amountDue, refund: sheet.refund,
      startsAtRenewal: sheet.startsAtRenewal)
    return await confirm(prompt)
  }

  func run(_ lines: String) throws -> [String] {
    let timeline = Mutex<[String]>([])
    let token = device.simulator.center.observe(TimelineEntry.self, named: "LocalStore") { entry in
      let text = timelineText(date: entry.date, customer: entry.customer, summary: entry.summary)
      timeline.withLock { $0.append(text) }
    }
    defer { token.cancel() }
    do {
      try device.simulator.run(lines)
    } catch let error as ScenarioError {
      guard let refusal = error.refusal, refusal.code != .invalidArgument else {
        throw BadLine(description: error.description)
      }
      throw Refusal(lines.contains(where: \.isNewline) ? error.description : refusal.reason)
    }
    return timeline.withLock { $0 }
  }

  func state() throws -> StoreState {
    let account = try device.simulator.account(of: StoreState.customer)
    return StoreState(
      now: device.simulator.now, asksToBuy: account.asksToBuy,
      isCardFailing: account.isBillingFailing,
      awaitingApproval: account.awaitingApproval.map(\.productId),
      transactions: account.transactions,
      renewals: account.subscriptions.map(\.renewalInfo.unverifiedPayload),
      refundRequestIds: account.refundRequestIds)
  }
}
