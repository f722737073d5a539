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

  init(address: String, confirm: @escaping Bill.Confirmation) async throws {
    guard let url = URL(string: address) else {
      throw UsageError("--store takes the URL that shopbell serve prints, not \(address.quoted)")
    }
    remote = try await RemoteStore(url: url)
    backend = remote.device(for: StoreBooks.customer) { sheet in
      await confirm(
        Bill(
          sheet.product, due: sheet.amountDue, refund: sheet.refund,
          startsAtRenewal: sheet.startsAtRenewal))
    }
    verifier = StoreVerifier(
      bundleId: remote.bundleId, environments: [remote.environment], roots: [remote.rootCertificate]
    )
    var dice = Dice(seededBy: [remote.bundleId, remote.rootCertificate.base64EncodedString()])
    name = String(dice.next(), radix: 16)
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

  func books() async throws -> StoreBooks {
    try await remote.refresh()
    let account = try await remote.account(of: StoreBooks.customer)
    return StoreBooks(
      now: remote.clock.now, asksToBuy: account.asksToBuy, isCardFailing: account.isBillingFailing,
      awaitingApproval: account.awaitingApproval.map(\.productId),
      transactions: account.transactions,
      renewals: account.renewalInfos, refundRequestIds: account.refundRequestIds)
  }
}
