import StoreKit
import SwiftUI

@main
struct ShopApp: App {
  var body: some Scene { WindowGroup { Paywall() } }
}

func finishUpdates() async {
  for await update in Transaction.updates { await update.unsafePayloadValue.finish() }
}
