import Foundation
import ShopbellStore

/// Makes the changes that StoreKit 1 asks for in one device's records and receipt.
struct DeviceRecordKeeper {
  let store: StoreRules
  let device: DeviceKey

  func apply(_ change: DeviceRecords.Change) -> DeviceRecords {
    var records = store.state.devices.records(on: device)
    switch change {
    case .addFailure(let payment, let error):
      records.failureCount += 1
      records.transactions.append(
        .init(id: "failure-\(records.failureCount)", payment: payment, outcome: .failed(error)))
    case .restore(let username):
      records.restoreCount += 1
      records.transactions += restored(number: records.restoreCount, username: username)
      issueReceipt()
    case .finish(let id): records.transactions.removeAll { $0.id == id }
    case .updateReceipt: issueReceipt()
    case .refreshReceipt(let isVolumePurchase, let isExpired):
      issueReceipt(isVolumePurchase: isVolumePurchase, isExpired: isExpired)
    }
    store.state.devices.setRecords(records, on: device)
    return records
  }

  /// One for each finished non-consumable and each finished period, expired ones included.
  private func restored(number: Int, username: String?) -> [DeviceRecords.LocalTransaction] {
    store.accounts.transactions(of: device.customer).filter(store.deliveries.isFinished)
      .map(store.accounts.info)
      .filter { [.nonConsumable, .autoRenewable].contains($0.type) && $0.revocationDate == nil }
      .map { info in
        var payment = Payment(productId: info.productId, appAccountToken: info.appAccountToken)
        payment.applicationUsername = username
        // The prefix makes an id that no purchase and no earlier restore has, and is still a number.
        return DeviceRecords.LocalTransaction(
          id: "\(number)\(info.transactionId)", payment: payment,
          outcome: .restored(AppReceipt.Purchase(info)))
      }
  }

  private func issueReceipt(isVolumePurchase: Bool = false, isExpired: Bool = false) {
    var receipt = store.accounts.receipt(of: device.customer)
    if isVolumePurchase && receipt.environment == .sandbox {
      receipt.receiptType = "ProductionVPPSandbox"
    }
    if isExpired { receipt.expirationDate = store.now.addingTimeInterval(-1) }
    store.state.devices.setReceipt(receipt, on: device)
  }
}
