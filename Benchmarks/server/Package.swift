// swift-tools-version: 6.2

import PackageDescription

let package = Package(
  name: "ServerBenchmarks",
  platforms: [.macOS(.v15)],
  dependencies: [.package(path: "../support")],
  targets: [
    .executableTarget(
      name: "bench", dependencies: [.product(name: "BenchmarkSupport", package: "support")]),
    .executableTarget(
      name: "floor", linkerSettings: [.linkedLibrary("event"), .linkedLibrary("crypto")]),
  ]
)
