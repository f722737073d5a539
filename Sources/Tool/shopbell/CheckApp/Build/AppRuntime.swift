import CommandLineKit
import Foundation

/// The built `ShopbellAppCheck` and stand-ins, which every app is compiled against.
struct AppRuntime {
  private static let product: String = "ShopbellAppCheck"
  /// Names a folder in which SwiftPM has already built the product, to use as it is.
  private static let builtVariable: String = "SHOPBELL_APP_RUNTIME"

  /// Apple's modules, other than UIKit and AppKit, and the stand-in of each.
  private static let standIns: [String: String] = [
    "Combine": "StandInCombine", "Network": "StandInNetwork", "OSLog": "StandInOSLog",
    "Security": "StandInSecurity", "StoreKit": "StandInStoreKit", "SwiftUI": "StandInSwiftUI",
    "WidgetKit": "StandInWidgetKit", "os": "StandInOS",
  ]
  private static let toolchainModules: Set<String> = [
    "CoreFoundation", "Dispatch", "Distributed", "Foundation", "FoundationEssentials",
    "FoundationNetworking", "FoundationXML", "Glibc", "Observation", "RegexBuilder", "Swift",
    "Synchronization", "_Concurrency",
  ]

  private let sources: URL
  private let built: URL

  var library: URL { built.appending(path: "lib\(Self.product).a") }

  /// Builds it, unless an earlier check has.
  init(toolchain: Toolchain, errors: Output) throws {
    let package = try Self.findPackage()
    sources = package.appending(path: "Sources")
    if let folder = ProcessInfo.processInfo.environment[Self.builtVariable] {
      built = URL(filePath: folder)
      return
    }
    let build = try KeptBuild(kind: "runtime", key: package.path)
    built = build.folder.appending(path: "release")
    let files = sources.filesBelow { !$0.pathExtension.isEmpty }
    try build.update(settings: [toolchain.identity], files: files) {
      errors.line("Building the stand-ins. The first time, this takes a few minutes.")
      defer { errors.clearProgress() }
      let command = [
        "swift", "build", "--package-path", package.path, "--scratch-path", build.folder.path,
        "--product", Self.product, "--configuration", "release", "--disable-index-store",
        "-debug-info-format", "none",
      ]
      let (status, output) = try Toolchain.run(command, environment: ["SHOPBELL_NO_DEMO": "1"]) {
        errors.showProgress(String($0))
      }
      guard status == 0 else {
        throw CommandError("the stand-ins did not build:\n\(output.suffix(4000))")
      }
    }
  }

  /// The names of all the modules that an app can import.
  func modules(for platform: AppPlatform) throws -> Set<String> {
    let own = try FileManager.default.contentsOfDirectory(
      at: built.appending(path: "Modules"), includingPropertiesForKeys: nil)
    return Self.toolchainModules.union(Self.standIns(for: platform).keys)
      .union(own.map { $0.deletingPathExtension().lastPathComponent })
  }

  /// What the compiler needs to find these modules under Apple's names, and to link them.
  func compilerArguments(for platform: AppPlatform) -> [String] {
    let hooks = sources.appending(path: "Checking/CLaunchHooks")
    let searched = [built.appending(path: "Modules"), hooks]
    let aliases = Self.standIns(for: platform).map { "\($0)=\($1)" }.sorted()
    // Nothing in the app names the functions that replace the system's, so all must be taken.
    let linked = ["--whole-archive", library.path, "--no-whole-archive"]
    return searched.flatMap { ["-I", $0.path] } + aliases.flatMap { ["-module-alias", $0] }
      + ["-Xfrontend", "-import-module", "-Xfrontend", "StandInFoundation"]
      + linked.flatMap { ["-Xlinker", $0] }
  }

  /// An alias makes `canImport` true, so only one of UIKit and AppKit may have one.
  private static func standIns(for platform: AppPlatform) -> [String: String] {
    standIns.merging([platform.framework: "StandIn\(platform.framework)"]) { $1 }
  }

  /// The archive carries the package beside the tool. Otherwise it is where the tool was built.
  private static func findPackage() throws -> URL {
    let tool = URL(filePath: "/proc/self/exe").resolvingSymlinksInPath()
    let beside = tool.deletingLastPathComponent().appending(path: "package")
    let above = sequence(first: URL(filePath: #filePath)) { $0.deletingLastPathComponent() }
    let package = ([beside] + above.prefix(7)).first {
      FileManager.default.fileExists(atPath: $0.appending(path: "Sources/Checking/\(product)").path)
    }
    guard let package else {
      throw CommandError("check-app needs Shopbell's sources, and they are not in \(beside.path)")
    }
    return package
  }
}
