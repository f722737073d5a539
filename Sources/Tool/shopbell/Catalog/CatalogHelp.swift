/// The reference that `shopbell catalog --help` prints.
enum CatalogHelp {
  static let details: String = """
    Notices go to standard error. A file that cannot be used gives exit status 2.

    With --json:
      It prints storefront, currency, locale and products. One-time products come first, then
      non-renewing ones, then each group's plans. A field that does not apply is null.

      id, name           The product's id, and its name in the file's locale
      type               Consumable, NonConsumable, NonRenewingSubscription or
                         RecurringSubscription
      price              A decimal string with no trailing zeros, or null for an empty price
      period             Such as P1M
      groupID, level     The group's id, and the rank in it, where 1 is the best
      familyShareable    A Boolean
      introOffer         paymentMode (free, payAsYouGo or payUpFront), period, numberOfPeriods
                         and price
      promotionalOffers  A list of the same, each with an id. So are codeOffers and winBackOffers

    How a file is read:
      Apple publishes no schema, and people edit these files by hand, so Shopbell goes by the keys
      that are present and ignores the version. These change nothing: UTF-16 or UTF-32, a byte-order
      mark, CRLF, unknown keys, null for an absent key, a price or id typed as a number, a number or
      Boolean in quotes, and the case of a type, mode or period. A rule marked * is an inference,
      which was not checked against Xcode.

      Prices    The currency is the storefront's, and the number is never converted. 4,99, 1,299.50
                and 1.299,50 read as meant, but 1,299 is refused as ambiguous. 1.299 is a decimal
                and $4.99 is 4.99, each with a notice. A product with an empty price loads, and
                cannot be bought.* A plan's own displayPrice wins over its billingPlans.*
      Periods   A plan may have P1W, P1M, P2M, P3M, P6M or P1Y, and an offer also P3D or P2W. P7D,
                P14D and P12M read as their equals.
      Level     It is the groupNumber, or else 1.
      Names     The localization for the locale is used, or else one in the same language,* or else
                the referenceName. As in Xcode, English is not a fallback.
      Offers    The introductory offer is the first up-front entry of introductoryOffers, or else
                introductoryOffer. The mode none means no offer.* A free offer costs 0, whatever
                price was left in it. Only pay-as-you-go has more than one period. An offer's code
                is its referenceName.
      Left out  Each of these gets a notice: an offer with no mode, id or price; monthly billing
                plans, bundles and suites; and every product but the first with the id
                com.temporary.id, which Xcode gives to a new product.*

    Settings, which are off unless a default is given:
      _storefront                   One of 175 three-letter codes (default USA)
      _locale                       The locale of names and prices (default en_US)
      _timeRate                     How fast run-clock goes. Only a month's length is taken from
                                    it, though Xcode scales some periods out of proportion
      _askToBuyEnabled              Purchases wait for a parent's approval
      _disableDialogs               There is no payment sheet
      _billingIssuesEnabled         Purchases are interrupted, which is what Xcode means by it
      _renewalBillingIssuesEnabled  Renewals fail
      _billingGracePeriodEnabled    A failed renewal gets a grace period
      _failTransactionsEnabled      Purchases fail
      _storeKitErrors               These calls fail. An error's index is its position among the
                                    cases of StoreKit's error type.* With none, the error is
                                    unknown, or invalid-signature for verification*

    What is refused, by the code of its CatalogError:
      unreadable     A file that cannot be opened
      too-large      A file of over 10 MB, or a list of more than 100,000 entries
      malformed      A file that is not JSON, or is not a catalog
      missing-value  A product with no id or type, a plan with no period, and the like
      duplicate-id   Two products or groups with the same id
      invalid-value  An unknown type, period, payment mode, audience or storefront. A price that is
                     ambiguous, negative, a billion or more, or has more than three decimals
    """
}
