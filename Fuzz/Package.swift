// swift-tools-version: 6.2

import PackageDescription

// Scripts/fuzz builds and runs these. Each fuzzer is one file, and libFuzzer supplies its `main`.
let package = Package(
  name: "ShopbellFuzz",
  platforms: [.macOS(.v15)],
  dependencies: [.package(name: "Shopbell", path: "..")],
  targets: ["fuzz-receipt", "fuzz-jws", "fuzz-pasted"].map { name in
    .executableTarget(name: name, dependencies: ["FuzzSupport"])
  } + [
    .target(
      name: "FuzzSupport", dependencies: [.product(name: "InspectionKit", package: "Shopbell")])
  ]
)
