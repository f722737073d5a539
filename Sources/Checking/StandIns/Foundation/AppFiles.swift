import Foundation

public let kCFBundleVersionKey: String = "CFBundleVersion"
public let kCFBundleNameKey: String = "CFBundleName"

extension URL {
  public static var documentsDirectory: URL { folder(.documentDirectory) }
  public static var applicationSupportDirectory: URL { folder(.applicationSupportDirectory) }
  public static var cachesDirectory: URL { folder(.cachesDirectory) }
  public static var libraryDirectory: URL { homeDirectory.appending(path: "Library/") }

  private static func folder(_ kind: FileManager.SearchPathDirectory) -> URL {
    FileManager.default.urls(for: kind, in: .userDomainMask)[0]
  }
}

extension FileManager {
  /// Never nil: the customer is signed in to iCloud.
  public var ubiquityIdentityToken: (any NSCoding & NSCopying & NSObjectProtocol)? {
    NSString(string: "iCloud")
  }

  /// A folder in the home folder, made at the first call.
  public func containerURL(forSecurityApplicationGroupIdentifier group: String) -> URL? {
    let folder = URL.libraryDirectory.appending(
      components: "Group Containers", group, directoryHint: .isDirectory)
    return (try? createDirectory(at: folder, withIntermediateDirectories: true)).map { folder }
  }
}
