import ShopbellStore
import TextKit

/// What a test has set: switches, storefronts, locales, grace and injected errors.
///
/// The catalog's settings start them, and `reset` brings those back. Where a method takes an
/// optional customer, nil means everybody.
final class TestConditions {
  /// A condition that can hold for the whole store or for one customer.
  enum Switch: String, Codable, CodingKeyRepresentable {
    case askToBuy, interruptsPurchases, failsBilling, blocksPayments, failsNextExtension
  }

  private struct Shared: Codable {
    var storefront: String
    var locale: String
    var switches: [Switch: Bool]
    var showsDialogs: Bool
    var graceDays: Int?
    var isGraceForPaidOnly: Bool = false
    /// Error codes, by the name of the call that gets them.
    var injectedErrors: [String: PaymentError.Code]
    var receiptFault: ReceiptFault?

    init(_ settings: CatalogSettings) {
      storefront = settings.storefront.countryCode
      locale = settings.locale
      switches = [
        .askToBuy: settings.askToBuy, .interruptsPurchases: settings.interruptsPurchases,
        .failsBilling: settings.failsRenewals,
      ].filter(\.value)
      showsDialogs = !settings.disablesDialogs
      graceDays = settings.hasGracePeriod ? 16 : nil
      injectedErrors = Dictionary(
        uniqueKeysWithValues: settings.injectedErrors.map { ($0.key.rawValue, $0.value) })
    }
  }

  /// Where one customer differs from the store.
  private struct Own: Codable, Equatable {
    var storefront: String?
    var locale: String?
    var storefrontAtNextPurchase: String?
    var cancelsNextPurchase: Bool = false
    var switches: [Switch: Bool] = [:]
  }

  private let settings: CatalogSettings
  private let shared: SingleRow<Shared>
  private let own: SparseTable<Customer, Own>

  init(settings: CatalogSettings, _ journal: Journal) {
    self.settings = settings
    shared = SingleRow(.conditions, Shared(settings), journal)
    own = SparseTable(.ownConditions, blank: Own(), journal)
  }

  func reset() {
    shared.value = Shared(settings)
    own.removeAll()
  }

  var showsDialogs: Bool {
    get { shared.value.showsDialogs }
    set { shared.value.showsDialogs = newValue }
  }

  var receiptFault: ReceiptFault? {
    get { shared.value.receiptFault }
    set { shared.value.receiptFault = newValue }
  }

  func isOn(_ condition: Switch, for customer: CustomerKey) -> Bool {
    own[customer].switches[condition] ?? shared.value.switches[condition] ?? false
  }

  func set(_ condition: Switch, _ isOn: Bool, for customer: CustomerKey?) {
    if let customer {
      own[customer].switches[condition] = isOn
      return
    }
    shared.value.switches[condition] = isOn
    for key in own.keys { own[key].switches[condition] = nil }
  }

  func cancelNextPurchase(of customer: CustomerKey) { own[customer].cancelsNextPurchase = true }

  func takeCancellation(of customer: CustomerKey) -> Bool {
    exchange(&own[customer].cancelsNextPurchase, with: false)
  }

  func storefront(of customer: CustomerKey) -> StorefrontInfo {
    storefront(code: own[customer].storefront ?? shared.value.storefront)
  }

  func storefront(code: String) -> StorefrontInfo {
    let usual = settings.storefront
    return code == usual.countryCode ? usual : StorefrontInfo(countryCode: code) ?? usual
  }

  func setStorefront(_ code: String, for customer: CustomerKey?) {
    if let customer {
      own[customer].storefrontAtNextPurchase = nil
      own[customer].storefront = code
      return
    }
    shared.value.storefront = code
    for key in own.keys { own[key].storefront = nil }
  }

  func storefrontAtNextPurchase(of customer: CustomerKey) -> String? {
    own[customer].storefrontAtNextPurchase
  }

  func setStorefrontAtNextPurchase(_ code: String, for customer: CustomerKey) {
    own[customer].storefrontAtNextPurchase = code
  }

  func locale(of customer: CustomerKey) -> String { own[customer].locale ?? shared.value.locale }

  func setLocale(_ locale: String, for customer: CustomerKey?) throws {
    guard (2...35).contains(locale.utf8.count),
      locale.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "_-".contains($0)) })
    else {
      throw ActionError(.invalidArgument, "\(locale.quoted) is no locale; try en_US or de")
    }
    if let customer {
      own[customer].locale = locale
      return
    }
    shared.value.locale = locale
    for key in own.keys { own[key].locale = nil }
  }

  func graceDays(afterFreePeriod isFree: Bool) -> Int? {
    isFree && shared.value.isGraceForPaidOnly ? nil : shared.value.graceDays
  }

  func setGrace(days: Int?, paidOnly: Bool) throws {
    if let days { try Self.checkGrace(days: days) }
    (shared.value.graceDays, shared.value.isGraceForPaidOnly) = (days, paidOnly)
  }

  static func checkGrace(days: Int) throws {
    guard [3, 16, 28].contains(days) else {
      throw ActionError(.invalidArgument, "grace lasts 3, 16 or 28 days, not \(days)")
    }
  }

  func injectedError(for call: SimulatedCall) -> PaymentError? {
    shared.value.injectedErrors[call.rawValue].map {
      PaymentError($0, "the error \($0.rawValue) is injected into \(call.rawValue)")
    }
  }

  func inject(_ code: PaymentError.Code?, into call: SimulatedCall) {
    shared.value.injectedErrors[call.rawValue] = code
  }
}

extension StorefrontInfo {
  /// The three letters of a storefront that exists, in upper case.
  static func checked(code: String) throws -> String {
    guard let storefront = StorefrontInfo(countryCode: code) else {
      throw ActionError(
        .invalidArgument, "\(code.quoted) is no storefront; give three letters, such as USA or DEU")
    }
    return storefront.countryCode
  }
}
