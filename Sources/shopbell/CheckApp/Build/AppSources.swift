import CommandLineKit
import Foundation

/// The Swift files that the user has named.
struct AppSources {
  struct File {
    let url: URL
    let text: String
    /// The text with its comments taken out, for searching.
    let code: String

    var isDriver: Bool { code.contains("AppUnderTest") && isEntryPoint }
    var isEntryPoint: Bool {
      url.lastPathComponent == "main.swift" || matches(#"@(main|(UI|NS)ApplicationMain)\b"#)
    }

    init(_ url: URL) throws {
      self.url = url
      text = try Input(url.path, limit: AppSources.sizeLimit).text()
      code = text.replacingOccurrences(
        of: #"(?m)^\s*(/\*[\s\S]*?\*/|//.*)"#, with: "", options: .regularExpression)
    }

    func matches(_ pattern: String) -> Bool {
      code.range(of: pattern, options: .regularExpression) != nil
    }
  }

  private static let countLimit: Int = 2000
  private static let sizeLimit: Int = 2 << 20

  let files: [File]
  /// The app's own entry points, whose place the driver takes.
  let leftOut: [File]

  init(paths: [String]) throws {
    var seen: Set<String> = []
    let urls = try paths.flatMap(Self.swiftFiles).filter {
      seen.insert($0.resolvingSymlinksInPath().path).inserted
    }
    guard (1...Self.countLimit).contains(urls.count) else {
      throw CommandError("give from 1 to 2,000 Swift files; these paths hold \(urls.count)")
    }
    let all = try urls.map(File.init)
    leftOut = all.filter { $0.isEntryPoint && !$0.isDriver }
    files = all.filter { !$0.isEntryPoint || $0.isDriver }
    if case let drivers = files.filter(\.isDriver), drivers.count > 1 {
      let names = drivers.map(\.url.lastPathComponent.terminalSafe).joined(separator: " and ")
      throw CommandError("\(names) are each a driver; give only one")
    }
  }

  /// It is a Mac app if it imports AppKit and never UIKit.
  var platform: AppPlatform {
    let imports = { (name: String) in files.contains { $0.matches("import\\s+\(name)\\b") } }
    return imports("AppKit") && !imports("UIKit") ? .macOS : .iOS
  }

  private static func swiftFiles(at path: String) throws -> [URL] {
    var isFolder: ObjCBool = false
    guard FileManager.default.fileExists(atPath: path, isDirectory: &isFolder) else {
      throw CommandError("\(path.terminalSafe): there is no such file")
    }
    let url = URL(filePath: path).absoluteURL.standardized
    if isFolder.boolValue {
      return url.filesBelow {
        $0.pathExtension == "swift" && $0.lastPathComponent != "Package.swift"
      }
    }
    guard url.pathExtension == "swift" else {
      throw UsageError("\(path.quoted) is not a Swift file; a .storekit file goes after --catalog")
    }
    return [url]
  }
}

/// The system that an app is written for. The raw value is its name in `#if os()`.
enum AppPlatform: String {
  case iOS, macOS

  var framework: String { self == .iOS ? "UIKit" : "AppKit" }
}
