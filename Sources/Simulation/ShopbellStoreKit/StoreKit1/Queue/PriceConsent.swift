/// Shows the sheet for a price rise that awaits the customer's consent.
struct PriceConsent: Sendable {
  let launch: StoreKit1Launch
  let observers: QueueObservers

  private var isPending: Bool {
    let subscriptions = (try? launch.backend.subscriptions()) ?? []
    return subscriptions.contains { MessageCause($0)?.reason == .priceIncreaseConsent }
  }

  func showUnlessDelegateObjects() async {
    guard isPending else { return }
    let isWanted = await launch.callApp {
      observers.areListening
        && observers.delegate.ask("shouldShowPriceConsent", default: true) {
          $0.paymentQueueShouldShowPriceConsent(.default())
        }
    }
    if isWanted == true { await show() }
  }

  func show() async {
    if isPending { _ = try? await launch.backend.show(.priceIncreaseConsent) }
  }
}
