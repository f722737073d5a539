// Solution 1: Observer
//
// The event is all that the two have in common.

import ShopbellEvents

struct ItemAdded: MainActorEvent { let price: Int }

@MainActor final class Basket {
  private let center: EventCenter
  private(set) var prices: [Int] = []

  init(center: EventCenter) { self.center = center }

  func add(price: Int) {
    prices.append(price)
    center.post(ItemAdded(price: price))
  }
}

@MainActor final class RunningTotal {
  private(set) var sum: Int = 0

  init(center: EventCenter) {
    center.observe(ItemAdded.self, owner: self) { total, event in
      total.sum += event.price
    }
  }
}
