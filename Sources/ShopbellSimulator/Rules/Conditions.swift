import Foundation
import ShopbellStore
import TextKit

/// The test conditions: switches, storefronts, locales and injected errors.
extension StoreState {
  /// Sets a switch for one customer, or with nil for everyone, and returns who that is.
  @discardableResult
  mutating func set(_ condition: Switch, _ isOn: Bool, for name: String?, _ summary: String) throws
    -> Range<CustomerKey>
  {
    guard let name else {
      store.conditions.switches[condition] = isOn
      for key in customers.indices where customers[key].switches[condition] != nil {
        customers[key].switches[condition] = nil
      }
      note(summary)
      return customers.indices
    }
    let key = try customer(name)
    customers[key].switches[condition] = isOn
    note(summary, about: key)
    return key..<key + 1
  }

  static func storefront(named code: String) throws(ActionError) -> StorefrontInfo {
    guard let storefront = StorefrontInfo(countryCode: code.uppercased()) else {
      throw ActionError(
        .invalidArgument, "\(code.quoted) is no storefront; give three letters, such as USA or DEU")
    }
    return storefront
  }

  mutating func setStorefront(_ code: String, for name: String?, duringPurchase: Bool) throws {
    let code = try Self.storefront(named: code).countryCode
    guard let name else {
      guard !duringPurchase else {
        throw ActionError(.invalidArgument, "name the customer who moves during a purchase")
      }
      store.conditions.storefront = code
      for key in customers.indices {
        if customers[key].storefront != nil { customers[key].storefront = nil }
        tell(key, .storefront)
      }
      return note("the storefront is \(code)")
    }
    let key = try customer(name)
    guard duringPurchase else { return move(key, to: code) }
    customers[key].storefrontAtNextPurchase = code
    note("will move to the \(code) storefront during their next purchase", about: key)
  }

  mutating func move(_ customer: CustomerKey, to countryCode: String) {
    customers[customer].storefront = countryCode
    customers[customer].storefrontAtNextPurchase = nil
    note("moves to the \(countryCode) storefront", about: customer)
    tell(customer, .storefront)
  }

  mutating func setLocale(_ locale: String, for name: String?) throws {
    guard (2...35).contains(locale.utf8.count),
      locale.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "_-".contains($0)) })
    else {
      throw ActionError(.invalidArgument, "\(locale.quoted) is no locale; try en_US or de")
    }
    let key = try name.map { try customer($0) }
    if let key {
      customers[key].locale = locale
    } else {
      store.conditions.locale = locale
      for key in customers.indices where customers[key].locale != nil {
        customers[key].locale = nil
      }
    }
    note("the locale is \(locale)", about: key)
  }

  func injectedError(for call: SimulatedCall) -> PaymentError? {
    store.conditions.injectedErrors[call.rawValue].map {
      PaymentError($0, "the error \($0.rawValue) is injected into \(call.rawValue)")
    }
  }

  /// Brings back the catalog's conditions. What they held up goes on, and the history stays.
  mutating func resetConditions() {
    store.conditions = StoreRecord.Conditions(catalog.settings)
    note("the test conditions are the catalog's again")
    for key in customers.indices {
      customers[key].switches = [:]
      (customers[key].storefront, customers[key].locale) = (nil, nil)
      (customers[key].storefrontAtNextPurchase, customers[key].cancelsNextPurchase) = (nil, false)
      tell(key, .storefront)
      if !isOn(.failsBilling, for: key) { retryBilling(of: key) }
      if !isOn(.interruptsPurchases, for: key) { resumeInterruptedPurchases(of: key) }
    }
  }
}
