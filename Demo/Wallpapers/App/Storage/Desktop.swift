import CommandLineKit
import Foundation

/// A desktop environment whose background can be set by running a command.
struct Desktop {
  let name: String
  /// The first must succeed. Later ones set options that older versions lack.
  private let commands: (URL) -> [[String]]

  /// The desktop that this process runs in, if it is a known one.
  static var current: Desktop? {
    #if os(macOS)
      let script =
        #"tell application "System Events" to set picture of every desktop to item 1 of a"#
      return Desktop(name: "macOS") {
        [["osascript", "-e", "on run a", "-e", script, "-e", "end run", $0.path]]
      }
    #else
      let names = ProcessInfo.processInfo.environment["XDG_CURRENT_DESKTOP"] ?? ""
      return names.split(separator: ":").lazy.compactMap { named(String($0)) }.first
    #endif
  }

  private static func named(_ name: String) -> Desktop? {
    switch name.lowercased() {
    case "gnome", "unity", "budgie", "pantheon":
      Desktop(name: name) { file in
        ["picture-uri", "picture-uri-dark"].map {
          ["gsettings", "set", "org.gnome.desktop.background", $0, file.absoluteString]
        }
      }
    case "x-cinnamon", "cinnamon":
      Desktop(name: "Cinnamon") {
        [["gsettings", "set", "org.cinnamon.desktop.background", "picture-uri", $0.absoluteString]]
      }
    case "mate":
      Desktop(name: name) {
        [["gsettings", "set", "org.mate.background", "picture-filename", $0.path]]
      }
    case "kde":
      Desktop(name: name) { [["plasma-apply-wallpaperimage", $0.path]] }
    case "lxqt":
      Desktop(name: name) { [["pcmanfm-qt", "--set-wallpaper", $0.path]] }
    default:
      nil
    }
  }

  /// Applies the picture where it can, and returns a sentence that says what happened.
  static func apply(_ file: URL) -> String {
    guard let desktop = current else {
      return "No known desktop was found. Choose this file in your settings: \(file.path)"
    }
    let commands = desktop.commands(file)
    guard succeeds(commands[0]) else {
      return "\(commands[0][0]) failed. Choose this file in your settings: \(file.path)"
    }
    for command in commands.dropFirst() { _ = succeeds(command) }
    return "Your \(desktop.name) desktop now shows \(file.path)"
  }

  private static func succeeds(_ command: [String]) -> Bool {
    let process = Process()
    process.executableURL = URL(filePath: "/usr/bin/env")
    process.arguments = command
    process.standardInput = FileHandle.nullDevice
    process.standardOutput = FileHandle.nullDevice
    process.standardError = FileHandle.nullDevice
    guard (try? process.run()) != nil else { return false }
    process.waitUntilExit()
    return process.terminationStatus == 0
  }
}
