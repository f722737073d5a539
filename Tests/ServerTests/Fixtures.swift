import Foundation
import ShopbellServer
import ShopbellSimulator
import TestSupport

extension Catalog {
  static let sampleFile: URL = Repository.root.appending(path: "Scenarios/Products.storekit")

  static func sample() throws -> Catalog { try Catalog(contentsOf: sampleFile) }
}

extension StoreServer {
  /// A server on a free loopback port. It stops when it is freed.
  static func sample(_ configure: (inout ServerOptions) -> Void = { _ in }) async throws
    -> StoreServer
  {
    var options = ServerOptions()
    configure(&options)
    return try await StoreServer(catalog: .sample(), options: options)
  }
}
