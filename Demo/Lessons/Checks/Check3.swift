import LessonKit
import ShopbellEvents

/// Choosing.
func check3() -> Check {
  Check(
    hints: [
      "Which of the two needs an answer? And which could a second listener care about?",
      "The discount is a question for the delegate, and the sale is an event. The starter has "
        + "them the other way round.",
      "Call manager.ask with a default of 0, and then post SaleMade. DiscountWanted and didSell "
        + "have no job left, so delete them.",
    ],
    goals: [
      Goal(
        "The manager is consulted once, about the full price",
        hint: "The till needs an answer. Which of the two patterns can bring one back?"
      ) { Outcome(expected: [200], got: TillManager($0).sell([200]).questions) },
      Goal(
        "With 20 off 200, and then 45 off 90, the customer pays the rest",
        hint: "What becomes of the manager's answer? It is an amount off."
      ) { Outcome(expected: [180, 45], got: TillManager($0).sell([200, 90]).paid) },
      Goal(
        "With no manager, the customer pays in full",
        hint: "What is the discount when nobody grants one?"
      ) { Outcome(expected: [200], got: TillManager($0, isPresent: false).sell([200]).paid) },
      Goal(
        "Others learn what was paid, with a manager and then without",
        hint: "Every sale is news, once, and only when its price is settled."
      ) { run in
        var heard: [Int] = []
        let token = run.center.observe(SaleMade.self, named: "Printer") { heard.append($0.paid) }
        defer { token.cancel() }
        for isPresent in [true, false] { TillManager(run, isPresent: isPresent).sell([200]) }
        return Outcome(
          expected: [180, 200], got: heard,
          hint: heard.isEmpty
            ? "The manager has the only seat. Which pattern has room for everybody?" : nil)
      },
      Goal(
        "The till posts no question, only the sale",
        hint: "An event cannot bring an answer back. What is the other post for?"
      ) { run in
        for isPresent in [true, false] { TillManager(run, isPresent: isPresent).sell([200]) }
        let posts = run.trace.entries.filter { $0.kind == .posted }.map(\.label)
        return Outcome(expected: [], got: posts.filter { $0 != SaleMade(paid: 0).traceLabel })
      },
      Goal(
        "The manager gets no news of the sale through the delegate",
        hint: "A manager who cares can observe SaleMade like anybody else."
      ) { run in
        Outcome(
          isMet: TillManager(run).sell([200]).reports.isEmpty,
          otherwise: "The till called didSell.")
      },
    ])
}

/// Sells at a till, and is its delegate if present.
private final class TillManager: TillDelegate {
  var questions: [Int] = []
  var reports: [Int] = []
  var paid: [Int] = []
  private let run: GoalRun
  private let isPresent: Bool

  init(_ run: GoalRun, isPresent: Bool = true) {
    self.run = run
    self.isPresent = isPresent
  }

  @discardableResult
  @MainActor func sell(_ prices: [Int]) -> TillManager {
    let till = Till(center: run.center)
    till.manager.value = isPresent ? self : nil
    for price in prices {
      run.note("sell for \(price)", from: "Customer", to: run.author)
      paid.append(till.sell(price: price))
    }
    return self
  }

  func discount(on price: Int) -> Int {
    let discount = price > 100 ? 20 : 45
    questions.append(price)
    run.note("discount on \(price)", from: run.author, to: "Manager", answer: discount)
    return discount
  }

  // Here for the student who leaves it in the protocol.
  func didSell(paid: Int) {
    reports.append(paid)
    run.note("didSell", from: run.author, to: "Manager")
  }
}
