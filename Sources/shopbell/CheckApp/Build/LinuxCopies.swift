import Foundation

/// What the compiler is given in place of an app's files, which are never changed.
///
/// No flag makes `os(iOS)` true on Linux, or lets `@objc` compile, so each file is copied with
/// those few words replaced. A copy keeps its lines, and names the original in every message.
struct LinuxCopies {
  /// Only the shared session takes the transport that a launch registers, so others must start from
  /// its configuration. And only an extension in the app's own module wins over Foundation's member.
  private static let overrides: String = """
    extension URLSessionConfiguration {
      nonisolated public static var `default`: URLSessionConfiguration {
        URLSession.shared.configuration
      }
      nonisolated public static var ephemeral: URLSessionConfiguration { .default }
    }

    """

  let sources: AppSources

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
    let replacements = [
      (#"\bos\(\s*Linux\s*\)"#, "os(Windows)"),
      (#"\bos\(\s*\#(platform.rawValue)\s*\)"#, "os(Linux)"),
      (#"(?<![\w"])@(objcMembers|nonobjc|IBAction|IBOutlet|objc(\([\w:]*\))?)(?!\w)"#, ""),
    ]
    let text = replacements.reduce(file.text) {
      $0.replacingOccurrences(of: $1.0, with: $1.1, options: .regularExpression)
    }
    return "#sourceLocation(file: \(file.url.path.debugDescription), line: 1)\n\(text)\n"
  }
}
