// swift-tools-version: 6.2

import PackageDescription

let package = Package(
  name: "BenchmarkSupport",
  platforms: [.macOS(.v15)],
  products: [.library(name: "BenchmarkSupport", targets: ["BenchmarkSupport"])],
  targets: [.target(name: "CHeap"), .target(name: "BenchmarkSupport", dependencies: ["CHeap"])]
)
