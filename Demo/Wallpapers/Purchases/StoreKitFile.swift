import Foundation
import ShopbellSimulator

/// A copy of Wallpapers.storekit, so that the program runs with no file beside it.
package enum StoreKitFile {
  package static func catalog() throws -> Catalog {
    try Catalog(data: Data(text.utf8), fileName: "Wallpapers.storekit")
  }

  package static let text: String = """
    {
      "identifier" : "5B0B0E11",
      "nonRenewingSubscriptions" : [],
      "products" : [
        {
          "displayPrice" : "49.99",
          "familyShareable" : false,
          "internalID" : "A100001",
          "localizations" : [
            {
              "description" : "Every wallpaper, for good",
              "displayName" : "Lifetime",
              "locale" : "en_US"
            }
          ],
          "productID" : "pro.lifetime",
          "referenceName" : "Lifetime",
          "type" : "NonConsumable"
        },
        {
          "displayPrice" : "3.99",
          "familyShareable" : false,
          "internalID" : "A100002",
          "localizations" : [
            {
              "description" : "Each credit unlocks one wallpaper for good",
              "displayName" : "5 Credits",
              "locale" : "en_US"
            }
          ],
          "productID" : "credits.5",
          "referenceName" : "5 Credits",
          "type" : "Consumable"
        }
      ],
      "settings" : {
        "_locale" : "en_US",
        "_storefront" : "USA"
      },
      "subscriptionGroups" : [
        {
          "id" : "21000001",
          "localizations" : [],
          "name" : "Pro",
          "subscriptions" : [
            {
              "adHocOffers" : [],
              "codeOffers" : [
                {
                  "eligibility" : [
                    "existing",
                    "expired",
                    "new"
                  ],
                  "internalID" : "C100001",
                  "isStackable" : false,
                  "paymentMode" : "free",
                  "referenceName" : "SUPPORTER",
                  "subscriptionPeriod" : "P3M"
                }
              ],
              "displayPrice" : "2.99",
              "familyShareable" : false,
              "groupNumber" : 1,
              "internalID" : "B100001",
              "introductoryOffer" : {
                "internalID" : "B1000011",
                "paymentMode" : "free",
                "subscriptionPeriod" : "P1W"
              },
              "localizations" : [
                {
                  "description" : "Every wallpaper, and a new one each week",
                  "displayName" : "Pro Monthly",
                  "locale" : "en_US"
                }
              ],
              "productID" : "pro.monthly",
              "recurringSubscriptionPeriod" : "P1M",
              "referenceName" : "Pro Monthly",
              "subscriptionGroupID" : "21000001",
              "type" : "RecurringSubscription"
            },
            {
              "adHocOffers" : [],
              "codeOffers" : [],
              "displayPrice" : "19.99",
              "familyShareable" : false,
              "groupNumber" : 1,
              "internalID" : "B100002",
              "introductoryOffer" : {
                "internalID" : "B1000021",
                "paymentMode" : "free",
                "subscriptionPeriod" : "P1W"
              },
              "localizations" : [
                {
                  "description" : "Every wallpaper, and a new one each week",
                  "displayName" : "Pro Yearly",
                  "locale" : "en_US"
                }
              ],
              "productID" : "pro.yearly",
              "recurringSubscriptionPeriod" : "P1Y",
              "referenceName" : "Pro Yearly",
              "subscriptionGroupID" : "21000001",
              "type" : "RecurringSubscription"
            }
          ]
        }
      ],
      "version" : {
        "major" : 4,
        "minor" : 0
      }
    }

    """
}
