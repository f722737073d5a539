import Foundation
import ShopbellStore

/// What holds for the whole store.
struct StoreRecord: Codable, Equatable {
  /// The test conditions, which the catalog's settings start and `reset` brings back.
  struct Conditions: Codable, Equatable {
    var storefront: String
    var locale: String
    var switches: [Switch: Bool]
    var showsDialogs: Bool
    var graceDays: Int?
    var isGraceForPaidOnly: Bool = false
    /// Error codes, by the name of the call that gets them.
    var injectedErrors: [String: PaymentError.Code]
    var server: ServerConditions?

    init(_ settings: CatalogSettings) {
      storefront = settings.storefront.countryCode
      locale = settings.locale
      switches = [
        .askToBuy: settings.askToBuy, .interruptsPurchases: settings.interruptsPurchases,
        .failsBilling: settings.failsRenewals,
      ]
      showsDialogs = !settings.disablesDialogs
      graceDays = settings.hasGracePeriod ? 16 : nil
      injectedErrors = Dictionary(
        uniqueKeysWithValues: settings.injectedErrors.map { ($0.key.rawValue, $0.value) })
    }
  }

  let seed: Int
  var startDate: Date
  /// Always a whole second.
  var now: Date
  /// The day of the month that advancing by months keeps.
  var clockDay: Int
  var notificationCount: Int = 0
  var conditions: Conditions
  /// Prices that replace the catalog's, by product id and then by storefront or ``everywhere``.
  var prices: [String: [String: Money]] = [:]
  var withdrawnProductIds: [String] = []
  /// The notifications that a server holds back, to send them in reverse.
  var heldNotifications: [NotificationKey]?

  static let everywhere: String = "*"

  init(seed: Int, start: Date, settings: CatalogSettings) {
    self.seed = seed
    startDate = start.wholeSecond
    now = startDate
    clockDay = CivilDate(startDate).day
    conditions = Conditions(settings)
  }
}

extension Date {
  var wholeSecond: Date { Date(timeIntervalSince1970: timeIntervalSince1970.rounded(.down)) }
}
