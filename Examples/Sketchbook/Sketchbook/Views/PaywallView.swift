import StoreKit
import SwiftUI

struct PaywallView: View {
  @EnvironmentObject private var shop: Shop

  var body: some View {
    List {
      Text(shop.isPro ? "Pro is unlocked" : "Go Pro")
      Text("\(shop.wallet.ink) drops of ink")
      ForEach(shop.products) { product in
        Button("\(product.displayName), \(product.displayPrice)") {
          Task { try await shop.buy(product.id) }
        }
      }
      Button("Restore Purchases") { Task { try await shop.restore() } }
    }
  }
}
