import Foundation
import ShopbellSimulator
import Testing

/// A file in Xcode's layout with the quirks that real ones have.
let quirkyCatalog: String = """
  {
    "subscriptionGroups" : [ { "id" : "21000001", "name" : "Pro", "subscriptions" : [
      { "productID" : "pro.monthly", "type" : "RecurringSubscription", "displayPrice" : "4.99",
        "referenceName" : "Monthly", "groupNumber" : 2, "recurringSubscriptionPeriod" : "P1M",
        "introductoryOffer" : { "paymentMode" : "free", "displayPrice" : "0.99", "subscriptionPeriod" : "P3D" },
        "adHocOffers" : [ { "offerID" : "half $ off", "paymentMode" : "payAsYouGo",
          "displayPrice" : "2.49", "numberOfPeriods" : 3, "subscriptionPeriod" : "P1M" } ],
        "codeOffers" : [ { "referenceName" : "SPRING", "paymentMode" : "payUpFront", "displayPrice" : "5",
          "subscriptionPeriod" : "P2M", "eligibility" : [ "new", "expired" ], "isStackable" : true } ],
        "winbackOffers" : [ { "offerID" : "back", "paymentMode" : "free", "subscriptionPeriod" : "P2W",
          "isEligible" : false } ] },
      { "productID" : "pro.yearly", "type" : "RecurringSubscription", "displayPrice" : "29",
        "familyShareable" : true, "groupNumber" : 1, "recurringSubscriptionPeriod" : "P1Y",
        "introductoryOffer" : { "paymentMode" : "free", "subscriptionPeriod" : "P1W" },
        "introductoryOffers" : [
          { "billingPlanType" : "MONTHLY", "paymentMode" : "free", "subscriptionPeriod" : "P1M" },
          { "billingPlanType" : "BILLED_UPFRONT", "paymentMode" : "free", "subscriptionPeriod" : "P1W" } ] },
      { "productID" : "pro.weekly", "type" : "RecurringSubscription", "displayPrice" : "1.4",
        "groupNumber" : 2, "recurringSubscriptionPeriod" : "P1W", "introductoryOffer" : { "paymentMode" : "none" } }
    ] } ],
    "nonRenewingSubscriptions" : [ { "productID" : "pass", "type" : "NonRenewingSubscription", "displayPrice" : "" } ],
    "products" : [
      { "productID" : "coins", "type" : "Consumable", "displayPrice" : "0.99", "referenceName" : null,
        "localizations" : [ { "locale" : "de", "displayName" : "Münzen 🪙", "description" : "Hundert" } ] },
      { "productID" : "unlock", "type" : "NonConsumable", "displayPrice" : "98.0", "localizations" : [],
        "codeOffers" : [ { "referenceName" : "GIFT", "paymentMode" : "free" } ] }
    ],
    "settings" : { "_compatibilityTimeRate" : { "3" : 6 }, "_storeKitErrors" : [ { "current" : null, "setting" : "x" } ] },
    "subscriptionOffersKeyPair" : { "id" : "KEY1", "privateKey" : "AQID" },
    "version" : { "major" : 5, "minor" : 0 }
  }
  """

func load(_ text: String) throws -> Catalog {
  try Catalog(data: Data(text.utf8), fileName: "Shop.storekit")
}

/// The fixture with one piece of its text changed.
func load(replacing old: String, with new: String) throws -> Catalog {
  try #require(quirkyCatalog.contains(old))
  return try load(quirkyCatalog.replacingOccurrences(of: old, with: new))
}
