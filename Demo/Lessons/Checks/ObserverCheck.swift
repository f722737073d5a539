import ShopbellEvents

/// Each half gets a center of its own, so that neither can lean on the other.
@MainActor func checkObserver() -> [Goal] {
  let basketCenter = EventCenter()
  let basket = Basket(center: basketCenter)
  var heard: [Int] = []
  let stranger = basketCenter.observe(ItemAdded.self) { heard.append($0.price) }
  for price in [3, 5, 5] { basket.add(price: price) }
  stranger.cancel()

  let totalCenter = EventCenter()
  let total = RunningTotal(center: totalCenter)
  for price in [20, 7, 7] { totalCenter.post(ItemAdded(price: price)) }

  return [
    Goal(
      "A stranger hears the price of each item, once", expected: [3, 5, 5], got: heard,
      hint: heard.isEmpty
        ? "Nothing reached the basket's center. How did the door speak up?"
        : "The event is about one item: the one that has just been added."),
    Goal(
      "The basket still keeps its items", expected: [3, 5, 5], got: basket.prices,
      hint: "Announcing an item does not store it."),
    Goal(
      "The total adds up 20, 7 and 7, whoever announces them", expected: 34, got: total.sum,
      hint: total.sum == 0
        ? "Is the total listening to the center it was given, and still so after init returns? "
          + "An observation lasts only as long as its owner or its token."
        : "It hears something. Does it hear every event, and what does each do to the sum?"),
  ]
}
