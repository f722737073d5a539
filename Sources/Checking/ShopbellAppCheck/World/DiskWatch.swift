import CLaunchHooks
import Foundation
import ShopbellEvents
import ShopbellFaults

/// Asks the tool before and after each of the app's writes, so that it can crash or fail there.
enum DiskWatch {
  private static let tool = Locked<ToolLink?>(nil)

  static func start(telling link: ToolLink) {
    tool.exchange(link)
    let hooks = current_launch_hooks()
    hooks.pointee.will_write = { DiskWatch.pass(.beforeSave, DiskWatch.path(of: $0)) }
    hooks.pointee.did_write = { _ = DiskWatch.pass(.afterSave, DiskWatch.path(of: $0)) }
    hooks.pointee.will_rename = { DiskWatch.pass(.beforeSave, String(cString: $0)) }
    hooks.pointee.did_rename = { _ = DiskWatch.pass(.afterSave, String(cString: $0)) }
  }

  private static func path(of descriptor: Int32) -> String {
    (try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/fd/\(descriptor)"))
      ?? ""
  }

  private static func pass(_ point: CrashPoint, _ path: @autoclosure () -> String) -> Bool {
    guard let tool = tool.withLock({ $0 }), tool.conditions.watchesWrites else { return true }
    let path = path()
    guard let name = name(ofAppFile: path) else { return true }
    // An atomic write fills a draft, and then renames it.
    let isDraft = path.hasSuffix(".new") || name.hasPrefix(".dat.nosync")
    if isDraft && point == .afterSave { return true }
    // On a device, setting a default has no way to fail.
    let canFail = point == .beforeSave && name != "UserDefaults" && name != "iCloud"
    let answer = tool.exchange(.write(file: name, isDraft ? nil : point, canFail: canFail))
    if case .write(isAllowed: false) = answer { return false }
    return true
  }

  /// What to call a file in the trace, or nil if it is not the app's.
  private static func name(ofAppFile path: String) -> String? {
    if LaunchVariable.keychain.value.map(path.hasPrefix) == true { return "Keychain" }
    if LaunchVariable.iCloud.value.map(path.hasPrefix) == true { return "iCloud" }
    guard path.hasPrefix(NSHomeDirectory()) else { return nil }
    return path.contains("/Library/Preferences/")
      ? "UserDefaults" : URL(filePath: path).lastPathComponent
  }
}
