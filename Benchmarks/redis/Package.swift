// swift-tools-version: 6.2

import PackageDescription

let package = Package(
  name: "RedisBenchmark",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "bench", targets: ["bench"])],
  dependencies: [.package(name: "Shopbell", path: "../.."), .package(path: "../support")],
  targets: [
    .executableTarget(
      name: "bench",
      dependencies: [
        .product(name: "ShopbellEvents", package: "Shopbell"),
        .product(name: "ShopbellRedis", package: "Shopbell"),
        .product(name: "BenchmarkSupport", package: "support"),
      ])
  ]
)
