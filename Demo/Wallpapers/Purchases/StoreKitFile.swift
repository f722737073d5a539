import Foundation
import ShopbellSimulator

/// Wallpapers.storekit, which the build embeds so that the program runs with no file beside it.
package enum StoreKitFile {
  package static func catalog() throws -> Catalog {
    try Catalog(data: Data(PackageResources.Wallpapers_storekit), fileName: "Wallpapers.storekit")
  }
}
