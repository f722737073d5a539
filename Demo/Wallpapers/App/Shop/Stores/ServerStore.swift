import CommandLineKit
import Foundation
import ShopbellReceipts
import ShopbellRemote
import ShopbellStore
import WallpaperArt

/// The store of a running `shopbell serve`, which tells its webhook of each purchase.
struct ServerStore: TestStore {
  let backend: any StoreBackend
  let verifier: any PayloadVerifier
  let name: String
  private let remote: RemoteStore

  init(address: String, confirm: @escaping PaymentPrompt.Confirmation) async throws {
    guard let url = URL(string: address) else {
      throw UsageError("--store takes the URL that shopbell serve prints, not \(address.quoted)")
    }
    remote = try await RemoteStore(url: url)
    backend = remote.device(for: StoreState.customer) { sheet in
      await confirm(
        PaymentPrompt(
          sheet.product, due: sheet.amountDue, refund: sheet.refund,
          startsAtRenewal: sheet.startsAtRenewal))
    }
    verifier = StoreVerifier(
      bundleId: remote.bundleId, environments: [remote.environment], roots: [remote.rootCertificate]
    )
    var random = SeededRandom(seededBy: [
      remote.bundleId, remote.rootCertificate.base64EncodedString(),
    ])
    name = String(random.next(), radix: 16)
  }

  var clock: any StoreClock { remote.clock }

  func run(_ lines: String) async throws -> [String] {
    do {
      return try await remote.run(lines).map {
        timelineText(date: $0.date, customer: $0.customer, summary: $0.summary)
      }
    } catch let error as RemoteError where error.status == 409 {
      throw Refusal(error.description)
    } catch let error as RemoteError where error.status == 400 {
      throw BadLine(description: error.description)
    }
  }

  func state() async throws -> StoreState {
    try await remote.refresh()
    let account = try await remote.account(of: StoreState.customer)
    return StoreState(
      now: remote.clock.now, asksToBuy: account.asksToBuy, isCardFailing: account.isBillingFailing,
      awaitingApproval: account.awaitingApproval.map(\.productId),
      transactions: account.transactions,
      renewals: account.renewalInfos, refundRequestIds: account.refundRequestIds)
  }
}
