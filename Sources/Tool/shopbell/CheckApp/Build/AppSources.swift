import CommandLineKit
import Foundation

/// The Swift files that the user has named.
struct AppSources {
  struct File {
    let url: URL
    let source: SwiftText

    var isDriver: Bool { source.code.contains("AppUnderTest") && isEntryPoint }
    var isEntryPoint: Bool {
      url.lastPathComponent == "main.swift" || source.contains(AppSources.mainAttribute)
    }

    /// What remains without the type that starts the app, if that is purchase code.
    fileprivate var besideEntryPoint: File? {
      let head = AppSources.mainAttribute
      let rest = File(url: url, source: source.removing(source.declarations(headed: head)))
      let sells = rest.source.contains(
        #"Transaction\.updates|SKPaymentTransactionObserver|\.purchase\("#)
      return sells && !rest.isEntryPoint ? rest : nil
    }
  }

  private static let mainAttribute: String = #"@(?:main|(?:UI|NS)ApplicationMain)\b"#
  private static let countLimit: Int = 2000
  private static let sizeLimit: Int = 2 << 20

  let files: [File]
  /// The files with the app's own entry points, whose place the driver takes.
  let leftOut: [File]

  init(paths: [String]) throws {
    if let project = paths.first(where: { URL(filePath: $0).pathExtension == "xcodeproj" }) {
      throw CommandError("\(project) is a project; give the Swift files of its purchase code")
    }
    var seen: Set<String> = []
    let urls = try paths.flatMap(Self.swiftFiles).filter {
      seen.insert($0.resolvingSymlinksInPath().path).inserted
    }
    guard (1...Self.countLimit).contains(urls.count) else {
      throw CommandError("give from 1 to 2,000 Swift files; these paths hold \(urls.count)")
    }
    let all = try urls.map(File.init(reading:))
    leftOut = all.filter { $0.isEntryPoint && !$0.isDriver }
    files = all.compactMap { !$0.isEntryPoint || $0.isDriver ? $0 : $0.besideEntryPoint }
    if case let drivers = files.filter(\.isDriver), drivers.count > 1 {
      let names = drivers.map(\.url.lastPathComponent.terminalSafe).joined(separator: " and ")
      throw CommandError("\(names) are each a driver; give only one")
    }
  }

  var importedModules: Set<String> { Set(files.flatMap(\.source.importedModules)) }

  /// It is a Mac app if it imports AppKit and never UIKit.
  var platform: AppPlatform {
    let modules = importedModules
    return !modules.isDisjoint(with: ["AppKit", "Cocoa"]) && !modules.contains("UIKit")
      ? .macOS : .iOS
  }

  private static func swiftFiles(at path: String) throws -> [URL] {
    var isFolder: ObjCBool = false
    guard FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) else {
      throw CommandError("\(path.terminalSafe): there is no such file")
    }
    let url = URL(filePath: path).absoluteURL.standardized
    if isFolder.boolValue {
      return url.filesBelow {
        $0.pathExtension.lowercased() == "swift" && $0.lastPathComponent != "Package.swift"
      }
    }
    guard url.pathExtension.lowercased() == "swift" else {
      throw UsageError(
        "\(path.quoted) is not a Swift file; a catalog needs --catalog, and each scenario its own --replay"
      )
    }
    return [url]
  }
}

/// The system that an app is written for. The raw value is its name in `#if os()`.
enum AppPlatform: String {
  case iOS, macOS

  var framework: String { self == .iOS ? "UIKit" : "AppKit" }
}

extension AppSources.File {
  init(reading url: URL) throws {
    self.init(url: url, source: SwiftText(try Input(url.path, limit: AppSources.sizeLimit).text()))
  }
}
