import ShopbellStore
import TextKit

extension CatalogSettings {
  /// Reads a file's `settings`.
  init(_ fields: Fields) throws {
    self.init(
      storefront: try Self.storefront(in: fields),
      locale: try fields.word("_locale") ?? "en_US",
      monthLength: try Self.monthLength(in: fields),
      askToBuy: try fields.flag("_askToBuyEnabled") ?? false,
      disablesDialogs: try fields.flag("_disableDialogs") ?? false,
      // Despite its name, this switch is Xcode's "Interrupted Purchases".
      interruptsPurchases: try fields.flag("_billingIssuesEnabled") ?? false,
      failsRenewals: try fields.flag("_renewalBillingIssuesEnabled") ?? false,
      hasGracePeriod: try fields.flag("_billingGracePeriodEnabled") ?? false,
      injectedErrors: try InjectedErrors.read(from: fields))
  }

  private static func storefront(in fields: Fields) throws -> StorefrontInfo {
    guard let code = try fields.word("_storefront") else { return .unitedStates }
    guard let storefront = StorefrontInfo(countryCode: code) else {
      throw fields.error(
        "_storefront", "unknown storefront \(code.quoted); use three letters, such as USA or DEU")
    }
    return storefront
  }

  private static func monthLength(in fields: Fields) throws -> Duration? {
    guard let rate = try fields.integer("_timeRate"), rate != 0 else { return nil }
    guard let seconds = secondsPerDay[rate].map({ $0 * 30 }) ?? secondsPerMonth[rate] else {
      fields.note("_timeRate", "\(rate) is not one of Xcode's rates, so time is real")
      return nil
    }
    return .seconds(seconds)
  }

  // `_timeRate` is a raw value of `SKTestSession.TimeRate`, not a multiplier.
  private static let secondsPerDay: [Int: Int] = [1: 3600, 2: 1800, 3: 300, 4: 60, 5: 30, 6: 1]
  private static let secondsPerMonth: [Int: Int] = [
    10: 3600, 11: 1800, 12: 900, 13: 300, 15: 30,
    1000: 900, 1001: 300, 1002: 60, 1003: 30, 1004: 10, 1005: 2,
  ]
}
