import ShopbellStore

extension StoreAction {
  /// Moves one customer, or with nil all, to the storefront with this three-letter code.
  /// With `duringPurchase`, the customer moves in the middle of their next purchase.
  public static func storefront(
    _ customer: String? = nil, code: String, duringPurchase: Bool = false
  ) -> StoreAction {
    StoreAction("storefront", customer, code.uppercased(), duringPurchase ? "during-purchase" : nil)
    {
      try $0.setStorefront(code, for: customer, duringPurchase: duringPurchase)
    }
  }

  /// Sets the locale of product names and prices, for one customer or with nil for all.
  public static func locale(_ customer: String? = nil, identifier: String) -> StoreAction {
    StoreAction("locale", customer, identifier) { try $0.setLocale(identifier, for: customer) }
  }

  /// Allows or forbids payments, as parental controls do, for one customer or with nil for all.
  public static func payments(_ customer: String? = nil, isOn: Bool) -> StoreAction {
    StoreAction("payments", customer, isOn.word) {
      try $0.set(.blocksPayments, !isOn, for: customer, "payments are \(isOn.word)")
    }
  }

  /// Shows or skips the payment sheet, for devices that have a ``PaymentSheetDelegate``.
  public static func dialogs(isOn: Bool) -> StoreAction {
    StoreAction("dialogs", isOn.word) { state in
      state.store.conditions.showsDialogs = isOn
      state.note("dialogs are \(isOn.word)")
    }
  }

  /// Makes every such call from an app fail with this code, or with nil work again.
  public static func injectError(_ call: SimulatedCall, _ code: PaymentError.Code?) -> StoreAction {
    StoreAction("inject-error", call.rawValue, code?.rawValue ?? "off") { state in
      state.store.conditions.injectedErrors[call.rawValue] = code
      state.note("\(call.rawValue) \(code.map { "fails with \($0.rawValue)" } ?? "works again")")
    }
  }

  /// Deletes a purchase, or its whole subscription, as if it had never been.
  public static func delete(
    _ customer: String, _ product: String, which: TransactionChoice = .latest
  ) -> StoreAction {
    StoreAction("delete", customer, product, which.word) {
      try $0.delete($0.transaction(customer, product, which))
    }
  }

  /// Erases every customer's history. Transaction ids go on counting.
  public static let clear: StoreAction = StoreAction("clear") { $0.clearHistory() }

  /// Brings back the catalog's switches, storefront, locale, grace and errors.
  public static let reset: StoreAction = StoreAction("reset") { $0.resetConditions() }

  /// Sends a `TEST` notification.
  public static let testNotification: StoreAction = StoreAction("test-notification") {
    $0.sendTestNotification()
  }

  /// Has a guardian withdraw their consent to the customer's use of the app.
  public static func rescindConsent(_ customer: String) -> StoreAction {
    StoreAction("rescind-consent", customer) { try $0.rescindConsent(for: $0.customer(customer)) }
  }
}

extension Verb {
  static let controls: [Verb] = [
    Verb("storefront [CUSTOMER] CODE [during-purchase]", "Move to a storefront, such as DEU") {
      let duringPurchase = $0.flag("during-purchase")
      return try .storefront(
        $0.customer(ifMoreThan: 1), code: $0.storefront(), duringPurchase: duringPurchase)
    },
    Verb("locale [CUSTOMER] LOCALE", "Set the locale of names and prices") {
      try .locale($0.customer(ifMoreThan: 1), identifier: $0.word("a locale"))
    },
    Verb("payments [CUSTOMER] on|off", "Allow or forbid payments") {
      try .payments($0.customer(ifMoreThan: 1), isOn: $0.onOrOff())
    },
    Verb("dialogs on|off", "Show or skip the payment sheet") { try .dialogs(isOn: $0.onOrOff()) },
    Verb("inject-error CALL ERROR|off", "Make a call fail, as in: inject-error purchase network") {
      let codes = PaymentError.Code.known.map { ($0.rawValue, Optional($0)) } + [("off", nil)]
      return try .injectError(
        $0.choice("a call", SimulatedCall.allCases.map { ($0.rawValue, $0) }),
        $0.choice("an error", codes))
    },
    Verb("delete CUSTOMER PRODUCT [WHICH]", "Delete a purchase or a whole subscription") {
      try .delete($0.customer(), $0.product(), which: $0.transactionChoice())
    },
    Verb("clear", "Erase every history") { _ in .clear },
    Verb("reset", "Bring back the catalog's test conditions") { _ in .reset },
    Verb("test-notification", "Send a TEST notification") { _ in .testNotification },
    Verb("rescind-consent CUSTOMER", "Have a guardian withdraw consent to the app") {
      try .rescindConsent($0.customer())
    },
  ]
}
