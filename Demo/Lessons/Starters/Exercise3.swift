// Exercise 3: Choosing
//
// A till has two things to say, and each could be an event or a delegate
// call. Its author chose badly. Rewrite `sell`, and delete what is left over.
//
// 1. The manager, if there is one, decides how much comes off the price.
// 2. Any number of others, such as the stockroom and the printer, must learn
//    what was paid.
// 3. Each thing is said in one way only.
//
// Check your work with: swift run lessons check 3

import ShopbellEvents

struct DiscountWanted: MainActorEvent { let price: Int }
struct SaleMade: MainActorEvent { let paid: Int }

protocol TillDelegate: AnyObject {
  func discount(on price: Int) -> Int
  func didSell(paid: Int)
}

@MainActor struct Till {
  let center: EventCenter
  let manager: WeakDelegate<any TillDelegate> = WeakDelegate()

  /// Returns what the customer pays.
  func sell(price: Int) -> Int {
    center.post(DiscountWanted(price: price))
    let paid = price
    manager.tell("didSell") { $0.didSell(paid: paid) }
    return paid
  }
}
