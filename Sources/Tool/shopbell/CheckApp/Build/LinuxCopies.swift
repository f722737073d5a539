import CommandLineKit
import Foundation

/// What the compiler is given in place of an app's files, which are never changed.
///
/// No flag makes `os(iOS)` true on Linux, or lets `@objc` compile, so each file is copied with such
/// words replaced, and without its views and the imports that would fail. A copy keeps its lines,
/// and names the original in every message.
struct LinuxCopies {
  /// Only an extension in the app's own module wins over a member of Foundation's.
  ///
  /// Only the shared session takes the transport that a launch registers, so others must start from
  /// its configuration. And Foundation cannot remove an observer that was added with a selector.
  private static let overrides: String = """
    extension URLSessionConfiguration {
      nonisolated public static var `default`: URLSessionConfiguration {
        URLSession.shared.configuration
      }
      nonisolated public static var ephemeral: URLSessionConfiguration { .default }
    }

    extension NotificationCenter {
      nonisolated public func removeObserver(_ observer: Any) { removeObservations(of: observer) }
      nonisolated public func removeObserver(_ observer: Any, name: Notification.Name?, object: Any?) {
        removeObservations(of: observer, name: name, object: object)
      }
    }

    """

  private let sources: AppSources
  private let views: ViewDeclarations
  private let missingModules: Set<String>

  init(sources: AppSources, modules: Set<String>) {
    self.sources = sources
    views = ViewDeclarations(in: sources.files.map(\.source))
    missingModules = sources.importedModules.subtracting(modules)
  }

  /// What the copies lack, for the user to know.
  var notes: [String] {
    // An app that asks whether it can import a module is ready to do without it.
    let modules = missingModules.subtracting(["AppKit", "Cocoa", "UIKit"]).filter { module in
      !sources.files.contains { $0.source.contains("canImport\\(\\s*\(module)\\b") }
    }
    let files = sources.files.filter { !views.matches(in: $0.source).isEmpty }
    var notes: [String] = []
    if !modules.isEmpty {
      let names = modules.sorted().joined(separator: ", ")
      notes.append("nothing stands in for \(names). Stub any name that the app uses from there")
    }
    if !files.isEmpty {
      let names = files.map(\.url.lastPathComponent).joined(separator: ", ")
      notes.append("left out the views in \(names). The driver must do what they do for purchases")
    }
    return notes.map(\.terminalSafe)
  }

  /// Replaces the contents of a folder with the copies, and returns them.
  func write(to folder: URL) throws -> [URL] {
    try? FileManager.default.removeItem(at: folder)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    let platform = sources.platform
    let texts = sources.files.map { copy(of: $0, for: platform) } + [Self.overrides]
    return try texts.enumerated().map { number, text in
      let url = folder.appending(path: "\(number).swift")
      try Data(text.utf8).write(to: url)
      return url
    }
  }

  private func copy(of file: AppSources.File, for platform: AppPlatform) -> String {
    let copy = file.source.removing(views.matches(in: file.source))
      .replacing(#"\bimport[ \t]+Cocoa\b"#) { _ in "import AppKit" }
      .withoutImports(of: missingModules).withWholeModuleImports.withoutObjectiveC
      .replacing(#"\bos\(\s*Linux\s*\)"#) { _ in "os(Windows)" }
      .replacing(#"\bos\(\s*\#(platform.rawValue)\s*\)"#) { _ in "os(Linux)" }
    return "#sourceLocation(file: \(file.url.path.debugDescription), line: 1)\n\(copy.text)\n"
  }
}
