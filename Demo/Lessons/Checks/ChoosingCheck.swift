import ShopbellEvents

@MainActor func checkChoosing() -> [Goal] {
  final class Manager: TillDelegate {
    var questions: [Int] = []

    func discount(on price: Int) -> Int {
      questions.append(price)
      return price / 10
    }

    // Here for the student who leaves it in the protocol.
    func didSell(paid: Int) {}
  }

  func sell(under manager: Manager?) -> (paid: Int, heard: [Int]) {
    let center = EventCenter()
    let till = Till(center: center)
    till.manager.value = manager
    var heard: [Int] = []
    let listener = center.observe(SaleMade.self) { heard.append($0.paid) }
    defer { listener.cancel() }
    let paid = till.sell(price: 200)
    return (paid, heard)
  }

  let manager = Manager()
  let (managed, unmanaged) = (sell(under: manager), sell(under: nil))

  return [
    Goal(
      "The manager is consulted once, about the full price", expected: [200],
      got: manager.questions,
      hint: "The till needs an answer. Which of the two patterns can bring one back?"),
    Goal(
      "When the manager takes 20 off 200, the customer pays the rest", expected: 180,
      got: managed.paid, hint: "What becomes of the manager's answer? It is an amount off."),
    Goal(
      "With no manager, the customer pays in full", expected: 200, got: unmanaged.paid,
      hint: "What is the discount when nobody grants one?"),
    Goal(
      "Others learn what was paid, with a manager and then without", expected: [180, 200],
      got: managed.heard + unmanaged.heard,
      hint: managed.heard.isEmpty
        ? "The manager has the only seat. Which pattern has room for everybody?"
        : "Every sale is news, once, and only when its price is settled."),
  ]
}
