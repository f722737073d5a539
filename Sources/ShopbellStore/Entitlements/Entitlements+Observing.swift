extension Entitlements: TransactionObserver {
  /// Grants and finishes what was purchased or restored, and finishes what failed.
  public func paymentQueue(_ queue: PaymentQueue, didUpdate transactions: [PaymentTransaction]) {
    for failed in transactions where failed.state == .failed { queue.finish(failed) }
    let paid = transactions.filter { $0.signed != nil }
    if !paid.isEmpty { work { await $0.accept(paid) } }
  }

  /// Takes back what the transactions gave.
  public func paymentQueue(
    _ queue: PaymentQueue, didRevoke transactions: [Signed<TransactionInfo>]
  ) {
    work { await $0.learn(transactions, renewalInfos: []) }
  }

  /// Follows plan changes, extensions and grace.
  public func paymentQueue(_ queue: PaymentQueue, didAmend amendment: PurchasesAmended) {
    work { await $0.learn(amendment.transactions, renewalInfos: amendment.renewalInfos) }
    // The plan that replaces an upgraded one may be still on its way.
    if amendment.needsSnapshot || amendment.transactions.contains(where: \.isUpgradedAway) {
      takeSnapshot()
    }
  }
}

extension Signed<TransactionInfo> {
  fileprivate var isUpgradedAway: Bool { unverifiedPayload.isUpgraded }
}
