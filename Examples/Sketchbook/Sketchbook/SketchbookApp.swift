import SwiftUI

@main struct SketchbookApp: App {
  @StateObject private var shop = Shop.shared

  var body: some Scene {
    WindowGroup { PaywallView().environmentObject(shop) }
  }
}
