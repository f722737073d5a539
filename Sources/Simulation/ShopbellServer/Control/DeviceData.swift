import Foundation
import ShopbellStore

/// What a customer's app would hold, for a backend's test to send as the app would.
struct DeviceData: Encodable {
  /// It is written in base64.
  let receipt: Data
  /// The transactions in the receipt.
  let signedTransactions: [Signed<TransactionInfo>]

  /// A long history takes a while to sign, so that happens off the event loop.
  @concurrent
  static func json(of customer: String, in store: ServedStore) async throws -> Data {
    let held = try store.transactions(of: customer).filter {
      $0.info.type != .consumable || !$0.isFinished
    }
    return PayloadJSON.encode(
      DeviceData(
        receipt: try store.simulator.appReceipt(for: customer),
        signedTransactions: held.map(store.signed)))
  }
}
