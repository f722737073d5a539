// swift-tools-version: 6.2

import PackageDescription

let package = Package(
  name: "ReceiptsBenchmark",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "Shopbell", path: "../.."), .package(path: "../support")],
  targets: [
    .executableTarget(
      name: "bench",
      dependencies: [
        .product(name: "ShopbellReceipts", package: "Shopbell"),
        .product(name: "BenchmarkSupport", package: "support"),
      ])
  ]
)
