import LessonKit
import ShopbellEvents

/// Observer. Each half is tried alone first, so that neither can lean on the other.
func check1() -> Check {
  Check(
    hints: [
      "Both halves are given the same center, and both know ItemAdded. That is all they need.",
      "The basket calls center.post in add(price:). The total calls center.observe in its init.",
      "An observation ends when its token is dropped. center.observe(ItemAdded.self, owner: self) "
        + "{ total, event in ... } lasts as long as the total does.",
    ],
    goals: [
      Goal(
        "A stranger hears the price of each item, once",
        hint: "The event is about one item: the one that has just been added."
      ) { run in
        let basket = Basket(center: run.center)
        var heard: [Int] = []
        let token = run.center.observe(ItemAdded.self, named: "Stranger") { heard.append($0.price) }
        defer { token.cancel() }
        for price in [3, 5, 5] {
          run.note("add \(price)", from: "Customer", to: run.author)
          basket.add(price: price)
        }
        return Outcome(
          expected: [3, 5, 5], got: heard,
          hint: heard.isEmpty
            ? "Nothing reached the basket's center. How did the door speak up?" : nil)
      },
      Goal("The basket still keeps its items", hint: "Announcing an item does not store it.") {
        let basket = Basket(center: $0.center)
        for price in [3, 5, 5] { basket.add(price: price) }
        return Outcome(expected: [3, 5, 5], got: basket.prices)
      },
      Goal(
        "The total adds up 20, 7 and 7, whoever announces them",
        hint: "It hears something. Does it hear every event, and what does each do to the sum?"
      ) { run in
        let total = RunningTotal(center: run.center)
        for price in [20, 7, 7] { run.center.post(ItemAdded(price: price)) }
        await run.center.settle()
        return Outcome(
          expected: 34, got: total.sum,
          hint: total.sum == 0
            ? "Is the total listening to the center it was given, and still so after init returns? "
              + "An observation lasts only as long as its owner or its token." : nil)
      },
      Goal(
        "Two totals under one basket each show its sum",
        hint: "Each total needs a sum and an observation of its own."
      ) { run in
        let basket = Basket(center: run.center)
        let totals = [RunningTotal(center: run.center), RunningTotal(center: run.center)]
        for price in [4, 9] { basket.add(price: price) }
        await run.center.settle()
        return Outcome(expected: [13, 13], got: totals.map(\.sum))
      },
    ])
}
