import ShopbellSimulator

/// The store's levers. It keeps to one side, so that the locks can be watched as they change.
struct TestPanelMenu: Menu {
  let title: String = "Test panel"
  let isSidePanel: Bool = true
  let context: PageContext

  var summary: [String] {
    [
      "Today is \(context.shop.account.storeState.now.dayText).",
      context.shop.account.subscriptionText,
    ]
  }

  var items: [MenuItem] {
    let (storeState, me) = (context.shop.account.storeState, StoreState.customer)
    let spans: [TimeSpan] = [.days(1), .weeks(1), .months(1), .years(1)]
    let switches = [
      item(
        "Card at renewal", storeState.isCardFailing ? .fixBilling(me) : .failBilling(me),
        storeState.isCardFailing ? "failing" : "working"),
      item(
        "Ask to Buy", .askToBuy(me, isOn: !storeState.asksToBuy),
        storeState.asksToBuy ? "on" : "off"),
    ]
    let approvals = storeState.awaitingApproval.flatMap {
      [decision("Approve", .approve(me, $0), $0), decision("Decline", .decline(me, $0), $0)]
    }
    let refunds = storeState.refundRequests.flatMap { purchase in
      let (product, which) = (purchase.productId, TransactionChoice.id(purchase.transactionId))
      return [
        decision("Grant refund", .refund(me, product, which: which), product),
        decision("Refuse refund", .declineRefund(me, product, which: which), product),
      ]
    }
    let anyLine = MenuItem(label: "Type a scenario line") {
      context.open(.prompt("Scenario line", submit: run))
    }
    return spans.map { item("Advance \($0)", .advance(by: $0)) } + switches + approvals + refunds
      + [anyLine]
  }

  private func item(_ label: String, _ action: StoreAction, _ value: String = "") -> MenuItem {
    MenuItem(label: label, value: value) { run(action.description) }
  }

  private func decision(_ label: String, _ action: StoreAction, _ product: String) -> MenuItem {
    MenuItem(label: label, value: product, subject: action.description) { run(action.description) }
  }

  private func run(_ line: String) {
    context.perform { try await context.shop.simulate(line).last ?? "Done: \(line)" }
  }
}
