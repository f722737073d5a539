import ShopbellStore

/// The notifications that concern no transaction.
extension StoreState {
  mutating func sendTestNotification() {
    let content = ServerNotification.Content(bundleId: bundleId, environment: environment)
    note("a test notification is sent")
    attach(Notice(.test), about: nil) { $0.data = content }
  }

  mutating func rescindConsent(for customer: CustomerKey) {
    var appData = ServerNotification.AppData(bundleId: bundleId, environment: environment)
    appData.appAppleId = Self.appAppleId
    appData.signedAppTransactionInfo = appTransaction(of: customer)
    note("has their guardian's consent to the app withdrawn", about: customer)
    attach(Notice(.rescindConsent), about: customer) { $0.appData = appData }
  }
}
