// swift-tools-version: 6.3

import PackageDescription

/// A module in the folder of its subject.
func module(_ subject: String, _ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, path: "Sources/\(subject)/\(name)")
}

/// A C library from the system. `pkgConfig` finds Homebrew's copy. On Linux it would show install
/// hints to people who use none of the products that need the library.
func cLibrary(_ name: String, in folder: String = "Sources/CLibraries", pkgConfig: String? = nil)
  -> Target
{
  #if os(macOS)
    .systemLibrary(name: name, path: "\(folder)/\(name)", pkgConfig: pkgConfig)
  #else
    .systemLibrary(name: name, path: "\(folder)/\(name)")
  #endif
}

let libraries: [Target] = [
  module("Events", "ShopbellEvents"),
  module("Events", "ShopbellFoundation", ["ShopbellEvents"]),
  module("Events", "ShopbellRedis", ["ShopbellEvents", "TextKit", "CHiredis"]),

  module("Purchases", "ShopbellStore", ["ShopbellEvents", "TextKit"]),
  module(
    "Purchases", "ShopbellReceipts",
    [
      "ShopbellStore", "COpenSSL",
      .target(name: "CHomebrewOpenSSL", condition: .when(platforms: [.macOS])),
    ]),
  module(
    "Purchases", "ShopbellAppStore",
    ["ShopbellStore", .target(name: "ShopbellStoreKit", condition: .when(platforms: [.linux]))]),
  module("Purchases", "ShopbellRemote", ["ShopbellStore"]),

  module("Simulation", "ShopbellSimulator", ["ShopbellStore", "RandomKit"]),
  module("Simulation", "ShopbellSQLite", ["ShopbellSimulator", "CSQLite"]),
  module("Simulation", "ShopbellStoreKit", ["ShopbellSimulator"]),
  module("Simulation", "ShopbellStoreKitTest", ["ShopbellStoreKit"]),
  module("Simulation", "ShopbellServer", ["ShopbellSimulator", "ShopbellReceipts", "CEvent"]),

  module("Checking", "ShopbellFaults", ["ShopbellSimulator"]),
  module("Checking", "ShopbellTesting", ["ShopbellFaults", "ShopbellStoreKit"]),
]

let cLibraries: [Target] = [
  // Homebrew's flags would reach an iOS build too, so they have a target that only macOS takes.
  cLibrary("COpenSSL"),
  cLibrary("CHomebrewOpenSSL", pkgConfig: "libcrypto"),
  cLibrary("CSQLite"),
  cLibrary("CEvent", pkgConfig: "libevent"),
  cLibrary("CHiredis", pkgConfig: "hiredis"),
]

let support: [Target] = [
  module("Support", "RandomKit"),
  module("Support", "TextKit"),
  module("Support", "CommandLineKit", ["TextKit"]),
]

/// A module that `check-app` gives to an app in place of one of Apple's.
func standIn(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(
    name: "StandIn\(name)", dependencies: dependencies, path: "Sources/Checking/StandIns/\(name)")
}

let standIns: [Target] = [
  standIn("Base", ["ShopbellEvents"]),
  standIn("Combine", ["ShopbellEvents"]),
  standIn("Security", ["StandInBase"]),
  standIn("Foundation", ["ShopbellEvents", "StandInCombine", "StandInSecurity"]),
  standIn("OS", ["StandInFoundation"]),
  standIn("OSLog", ["StandInOS"]),
  standIn("UIKit", ["StandInFoundation"]),
  standIn("AppKit", ["StandInFoundation"]),
  standIn("SwiftUI", ["StandInAppKit", "StandInUIKit"]),
  standIn("WidgetKit", ["StandInFoundation"]),
  standIn("Network", ["StandInFoundation"]),
  standIn("StoreKit", ["ShopbellStoreKit", "StandInSwiftUI"]),
]

let tool: [Target] = [
  .executableTarget(
    name: "shopbell",
    dependencies: [
      "CommandLineKit", "InspectionKit", "ShopbellFaults", "ShopbellServer", "ShopbellSQLite",
    ], path: "Sources/Tool/shopbell"),
  module("Tool", "InspectionKit", ["ShopbellReceipts"]),
]

let demo: [Target] = [
  cLibrary("CPNG", in: "Demo/Wallpapers", pkgConfig: "libpng"),
  .target(name: "WallpaperArt", dependencies: ["CPNG", "RandomKit"], path: "Demo/Wallpapers/Art"),
  .target(name: "TerminalKit", dependencies: ["TextKit"], path: "Demo/Wallpapers/Terminal"),
  .target(
    name: "WallpaperPurchases", dependencies: ["ShopbellStore", "ShopbellSimulator"],
    path: "Demo/Wallpapers/Purchases", resources: [.embedInCode("../Wallpapers.storekit")]),
  .executableTarget(
    name: "wallpapers",
    dependencies: [
      "CommandLineKit", "ShopbellReceipts", "ShopbellRemote", "ShopbellSQLite", "TerminalKit",
      "WallpaperArt", "WallpaperPurchases",
    ],
    path: "Demo/Wallpapers/App"),
  .executableTarget(
    name: "lessons",
    dependencies: [
      "CommandLineKit", "LessonKit", "ShopbellFaults", "ShopbellReceipts", "ShopbellStoreKit",
    ],
    path: "Demo/Lessons",
    exclude: [
      "App", "Exercises", "Export/Assets", "Kit", "Solutions/Solution10.swift", "Starters",
    ]),
  .target(name: "LessonKit", dependencies: ["ShopbellStore"], path: "Demo/Lessons/Kit"),
  .target(
    name: "LessonExercises", dependencies: ["LessonKit", "ShopbellReceipts", "ShopbellSimulator"],
    path: "Demo/Lessons/Exercises", exclude: ["Exercise10.swift"]),
]

let tests: [Target] = [
  .target(name: "TestSupport", dependencies: ["RandomKit"], path: "Tests/TestSupport"),
  .executableTarget(
    name: "CrashingApp", dependencies: ["ShopbellReceipts", "ShopbellSQLite"],
    path: "Tests/CrashingApp"),
  .testTarget(name: "EventsTests", dependencies: ["ShopbellFoundation", "TestSupport"]),
  .executableTarget(name: "RedisPeer", dependencies: ["ShopbellRedis"], path: "Tests/RedisPeer"),
  .testTarget(name: "RedisTests", dependencies: ["ShopbellRedis", "TestSupport"]),
  .testTarget(name: "StoreTests", dependencies: ["ShopbellSimulator", "TestSupport"]),
  .testTarget(name: "ReceiptsTests", dependencies: ["InspectionKit", "TestSupport"]),
  .testTarget(name: "CatalogTests", dependencies: ["ShopbellSimulator", "TestSupport"]),
  .testTarget(name: "SimulatorTests", dependencies: ["ShopbellSQLite", "TestSupport"]),
  .testTarget(
    name: "IntegrationTests", dependencies: ["ShopbellServer", "ShopbellSQLite", "TestSupport"]),
  .testTarget(
    name: "CommandTests",
    dependencies: ["CommandLineKit", "ShopbellReceipts", "ShopbellSimulator", "TestSupport"]),
  .testTarget(
    name: "WallpapersTests",
    dependencies: [
      "ShopbellServer", "TerminalKit", "WallpaperArt", "WallpaperPurchases", "TestSupport",
    ], exclude: ["Tools"]),
  .testTarget(name: "LessonsTests", dependencies: ["TestSupport"]),
  .testTarget(
    name: "StoreKitTests",
    dependencies: ["ShopbellReceipts", "ShopbellStoreKitTest", "ShopbellTesting", "TestSupport"]),
  .testTarget(
    name: "FaultsTests", dependencies: ["ShopbellTesting", "WallpaperPurchases", "TestSupport"]),
  .testTarget(
    name: "AppStoreTests",
    dependencies: ["ShopbellAppStore", "ShopbellReceipts", "ShopbellTesting"]),
  .testTarget(
    name: "ServerTests",
    dependencies: ["ShopbellRemote", "ShopbellSQLite", "ShopbellServer", "TestSupport"]),
]

let package = Package(
  name: "Shopbell",
  platforms: [.iOS(.v18), .macOS(.v15)],
  products: libraries.map { .library(name: $0.name, targets: [$0.name]) } + [
    .executable(name: "shopbell", targets: ["shopbell"]),
    .executable(name: "wallpapers", targets: ["wallpapers"]),
    .executable(name: "lessons", targets: ["lessons"]),
  ],
  targets: libraries + cLibraries + support + tool + demo + tests,
  swiftLanguageModes: [.v6]
)

// `check-app` replaces parts of Linux's C library, and so exists nowhere else. Its library is static
// because the tool links it into each app with the compiler alone.
#if os(Linux)
  package.targets += standIns
  package.targets += [
    .target(name: "CLaunchHooks", path: "Sources/Checking/CLaunchHooks", publicHeadersPath: "."),
    module(
      "Checking", "ShopbellAppCheck",
      ["CLaunchHooks", "ShopbellFaults"] + standIns.map { .target(name: $0.name) }),
    .testTarget(
      name: "StandInTests",
      dependencies: [
        "ShopbellTesting", "StandInNetwork", "StandInOSLog", "StandInStoreKit", "StandInWidgetKit",
        "TestSupport",
      ]),
    .testTarget(name: "AppCheckTests", dependencies: ["TestSupport"]),
  ]
  package.products.append(
    .library(name: "ShopbellAppCheck", type: .static, targets: ["ShopbellAppCheck"]))
#else
  tool[0].exclude = ["CheckApp"]
#endif

// The archive carries `Sources` alone, from which `check-app` builds that library.
if Context.environment["SHOPBELL_NO_DEMO"] != nil {
  let absent = (demo + tests).map(\.name) + ["AppCheckTests", "StandInTests"]
  package.targets.removeAll { absent.contains($0.name) }
  package.products.removeAll { absent.contains($0.name) }
}

// The fuzzers are a package of their own, and so can reach a target only through a product.
if Context.environment["SHOPBELL_FUZZ"] != nil {
  package.products.append(.library(name: "InspectionKit", targets: ["InspectionKit"]))
}
