// swift-tools-version: 6.2

import PackageDescription

// Scripts/check-install names the repository.
let url: String = Context.environment["SHOPBELL_URL"] ?? "https://example.com/path/to/Shopbell.git"

func shopbell(_ names: String...) -> [Target.Dependency] {
  names.map { .product(name: "Shopbell\($0)", package: "Shopbell") }
}

let withoutC: [Target] = [
  .executableTarget(
    name: "WithoutC",
    dependencies: shopbell(
      "Events", "Foundation", "Store", "AppStore", "Simulator", "StoreKit", "Faults", "Remote")),
  .testTarget(name: "ConsumerTests", dependencies: shopbell("Testing")),
]
let withC: [Target] = [
  .executableTarget(
    name: "WithC", dependencies: shopbell("Receipts", "SQLite", "Server", "Remote")),
  .executableTarget(name: "WithRedis", dependencies: shopbell("Events", "Redis")),
]

let package = Package(
  name: "Consumer",
  platforms: [.macOS(.v15)],
  dependencies: [.package(url: url, branch: "main")],
  targets: withoutC + (Context.environment["WITHOUT_C"] == nil ? withC : [])
)
