// Solution 3: Choosing
//
// The discount is a question, so one delegate answers it. The sale is news,
// so it is an event.

import ShopbellEvents

struct SaleMade: MainActorEvent { let paid: Int }

protocol TillDelegate: AnyObject {
  func discount(on price: Int) -> Int
}

@MainActor struct Till {
  let center: EventCenter
  let manager: WeakDelegate<any TillDelegate> = WeakDelegate()

  /// Returns what the customer pays.
  func sell(price: Int) -> Int {
    let discount = manager.ask("discount", default: 0) {
      $0.discount(on: price)
    }
    let paid = price - discount
    center.post(SaleMade(paid: paid))
    return paid
  }
}
