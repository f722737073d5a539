import Foundation
import ShopbellReceipts
import ShopbellRemote
import ShopbellSQLite
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

var options = ServerOptions()
options.ledger = try SQLiteLedger(folder: URL(filePath: CommandLine.arguments[1]))
let server = try await StoreServer(
  catalog: Catalog(products: [.nonConsumable("unlock", price: "1.99")]), options: options)

let store = try await RemoteStore(url: server.url)
let queue = PaymentQueue(backend: store.device(for: "alice"))
let entitlements = Entitlements(
  queue: queue,
  verifier: StoreVerifier(
    bundleId: store.bundleId, environments: [.sandbox], roots: [store.rootCertificate]),
  grants: MemoryGrantStore(), clock: store.clock)
try await queue.purchase(Payment(productId: "unlock"))
precondition(entitlements.access(to: "unlock") == .yes)
print("bought through the server, and verified")
await server.stop()
