import CommandLineKit
import Foundation

/// The checkout that this program was built from.
enum Checkout {
  static let root: URL = CourseFile.folder.deletingLastPathComponent().deletingLastPathComponent()

  /// The text with each path in the checkout given from its root.
  static func shorteningPaths(in text: String) -> String {
    text.replacing(root.path + "/", with: "")
  }
}

extension URL {
  var exists: Bool { FileManager.default.fileExists(atPath: path) }

  /// The path as a message gives it.
  var shownPath: String { Checkout.shorteningPaths(in: path).terminalSafe }
}
