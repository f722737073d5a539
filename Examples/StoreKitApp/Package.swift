// swift-tools-version: 6.2

import PackageDescription

let package = Package(
  name: "StoreKitApp",
  platforms: [.iOS(.v18), .macOS(.v15)],
  traits: ["Shopbell"],
  dependencies: [.package(name: "Shopbell", path: "../..")],
  targets: [
    .target(
      name: "Paywall",
      dependencies: [
        .product(
          name: "ShopbellStoreKit", package: "Shopbell", condition: .when(traits: ["Shopbell"]))
      ]),
    .executableTarget(name: "App", dependencies: ["Paywall"]),
    .executableTarget(
      name: "Driver",
      dependencies: [
        "Paywall",
        .product(
          name: "ShopbellAppCheck", package: "Shopbell", condition: .when(traits: ["Shopbell"])),
      ]),
    .testTarget(
      name: "PaywallTests",
      dependencies: [
        "Paywall",
        .product(
          name: "ShopbellTesting", package: "Shopbell", condition: .when(traits: ["Shopbell"])),
      ]),
  ]
)
