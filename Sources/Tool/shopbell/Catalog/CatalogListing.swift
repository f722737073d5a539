import CommandLineKit
import ShopbellSimulator
import ShopbellStore

/// A catalog for people to read: a table of products, then the offers and the test switches.
struct CatalogListing {
  let catalog: Catalog

  func print(to output: Output) {
    for table in [products, offers].map(\.withoutEmptyColumns) where !table.rows.isEmpty {
      output.table(table)
      output.line()
    }
    output.line(summary.terminalSafe)
    if !switches.isEmpty { output.line("Test switches: \(switches.joined(separator: "; ")).") }
  }

  private var settings: CatalogSettings { catalog.settings }

  private var products: Table {
    Table(
      header: ["PRODUCT", "TYPE", "PRICE", "PERIOD", "GROUP", "LEVEL", "FAMILY", "NAME"],
      rows: catalog.products.map { product in
        [
          product.id, Self.typeNames[product.type] ?? "", product.price?.description ?? "no price",
          product.period?.description ?? "", product.groupName ?? "",
          product.level.map(String.init) ?? "", product.isFamilyShareable ? "yes" : "",
          product.storeProduct(storefront: settings.storefront, locale: settings.locale)
            .displayName,
        ]
      },
      rightAligned: [2, 5])
  }

  private var offers: Table {
    Table(
      header: ["PRODUCT", "OFFER", "TERMS", "ID"],
      rows: catalog.products.flatMap { product in
        product.offers.map(\.terms).map {
          [product.id, Self.offerNames[$0.type] ?? "", Self.describe($0), $0.id ?? ""]
        }
      })
  }

  private var summary: String {
    let count = catalog.products.count
    return
      "\(count) product\(count == 1 ? "" : "s"), storefront \(settings.storefront.countryCode), "
      + "prices in \(settings.storefront.currency), locale \(settings.locale)."
  }

  private var switches: [String] {
    let flags = [
      (settings.askToBuy, "Ask to Buy"), (settings.disablesDialogs, "no dialogs"),
      (settings.interruptsPurchases, "purchases are interrupted"),
      (settings.failsRenewals, "renewals fail"), (settings.hasGracePeriod, "grace period"),
    ]
    let rate = settings.monthLength.map {
      "a month lasts " + $0.formatted(.units(width: .wide).locale(.init(identifier: "en_US")))
    }
    let errors = SimulatedCall.allCases.map { call in
      settings.injectedErrors[call].map { "\(call.rawValue) fails (\($0.rawValue))" }
    }
    return flags.filter(\.0).map(\.1) + ([rate] + errors).compactMap(\.self)
  }

  private static func describe(_ offer: StoreOffer) -> String {
    guard let period = offer.period else { return offer.price.description }
    return switch offer.mode {
    case .freeTrial: "free for \(period)"
    case .payAsYouGo: "\(offer.price) per \(period), for \(period.times(offer.periodCount))"
    default: "\(offer.price) for \(period)"
    }
  }

  private static let typeNames: [ProductType: String] = [
    .consumable: "consumable", .nonConsumable: "non-consumable", .nonRenewing: "non-renewing",
    .autoRenewable: "subscription",
  ]
  private static let offerNames: [OfferType: String] = [
    .introductory: "introductory", .promotional: "promotional", .code: "code", .winBack: "win-back",
  ]
}

extension Table {
  fileprivate var withoutEmptyColumns: Table {
    let kept = header.indices.filter { column in rows.contains { !$0[column].isEmpty } }
    return Table(
      header: kept.map { header[$0] }, rows: rows.map { row in kept.map { row[$0] } },
      rightAligned: Set(kept.indices.filter { rightAligned.contains(kept[$0]) }))
  }
}
