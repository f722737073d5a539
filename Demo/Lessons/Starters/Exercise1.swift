// Exercise 1: Observer
//
// The total under the basket never moves. Join the two, but keep them
// strangers: neither may mention the other.
//
// 1. Make the basket announce each item that is added.
// 2. Make the total add up the prices that are announced.
//
// Check your work with: swift run lessons check 1

import ShopbellEvents

struct ItemAdded: MainActorEvent { let price: Int }

@MainActor final class Basket {
  private let center: EventCenter
  private(set) var prices: [Int] = []

  init(center: EventCenter) { self.center = center }

  func add(price: Int) {
    prices.append(price)
  }
}

@MainActor final class RunningTotal {
  private(set) var sum: Int = 0

  init(center: EventCenter) {
    // Your code here.
  }
}
