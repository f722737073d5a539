// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public let NSUbiquitousKeyValueStoreChangeReasonKey: String =
  "NSUbiquitousKeyValueStoreChangeReasonKey"
public let NSUbiquitousKeyValueStoreChangedKeysKey: String =
  "NSUbiquitousKeyValueStoreChangedKeysKey"
public let NSUbiquitousKeyValueStoreServerChange: Int = 0
public let NSUbiquitousKeyValueStoreInitialSyncChange: Int = 1
public let NSUbiquitousKeyValueStoreQuotaViolationChange: Int = 2
public let NSUbiquitousKeyValueStoreAccountChange: Int = 3

/// iCloud's key-value store, kept in the file that `SHOPBELL_ICLOUD` names. No other device writes.
open class NSUbiquitousKeyValueStore: NSObject, @unchecked Sendable {
  public static let `default`: NSUbiquitousKeyValueStore = NSUbiquitousKeyValueStore()
  public static let didChangeExternallyNotification: Notification.Name =
    Notification.Name("NSUbiquitousKeyValueStoreDidChangeExternallyNotification")

  private var file: PropertyListFile {
    .inHome("Library/iCloud.plist", override: "SHOPBELL_ICLOUD")
  }

  open var dictionaryRepresentation: [String: Any] { file.contents }

  open func object(forKey key: String) -> Any? { file.contents[key] }
  open func string(forKey key: String) -> String? { object(forKey: key) as? String }
  open func array(forKey key: String) -> [Any]? { object(forKey: key) as? [Any] }
  open func data(forKey key: String) -> Data? { object(forKey: key) as? Data }
  open func bool(forKey key: String) -> Bool { number(forKey: key).boolValue }
  open func longLong(forKey key: String) -> Int64 { number(forKey: key).int64Value }
  open func double(forKey key: String) -> Double { number(forKey: key).doubleValue }

  open func dictionary(forKey key: String) -> [String: Any]? {
    object(forKey: key) as? [String: Any]
  }

  open func set(_ value: Any?, forKey key: String) {
    let stored = value.map { UserDefaults.checked($0, forKey: key) }
    _ = file.updateAnyway { $0[key] = stored }
  }

  open func removeObject(forKey key: String) { set(nil, forKey: key) }

  /// Every change has been written by now, so there is nothing to wait for.
  @discardableResult open func synchronize() -> Bool { true }

  private func number(forKey key: String) -> NSNumber { object(forKey: key) as? NSNumber ?? 0 }
}
