import Foundation
import StandInBase

typealias KeychainItem = [CFString: Any]

struct KeychainError: Error {
  let status: OSStatus
}

/// The dictionary of a Keychain call, parted into an item's fields and the call's options.
struct KeychainQuery {
  /// The attributes that tell one item from another.
  private static var identity: [CFString] {
    [
      kSecClass, kSecAttrAccount, kSecAttrService, kSecAttrAccessGroup, kSecAttrServer,
      kSecAttrApplicationTag, kSecAttrSynchronizable,
    ]
  }

  private(set) var fields: KeychainItem = [:]
  private var options: [CFString: Any] = [:]

  init(_ dictionary: CFDictionary, needsClass: Bool = true) throws {
    for (key, value) in dictionary {
      guard let key = key as? CFString, let value = propertyListValue(value) else {
        throw KeychainError(status: errSecParam)
      }
      let isOption =
        key.hasPrefix("r_") || key.hasPrefix("m_") || key == kSecUseDataProtectionKeychain
      if isOption { options[key] = value } else { fields[key] = value }
    }
    guard fields[kSecClass] != nil || !needsClass, (fields[kSecValueData] ?? Data()) is Data else {
      throw KeychainError(status: errSecParam)
    }
  }

  static func areDuplicates(_ first: KeychainItem, _ second: KeychainItem) -> Bool {
    identity.allSatisfy { value($0, in: first) == value($0, in: second) }
  }

  /// An item that syncs is found only by a query that asks for such items.
  func matches(_ item: KeychainItem) -> Bool {
    var keys = Set(fields.keys).union([kSecAttrSynchronizable]).subtracting([kSecValueData])
    if fields[kSecAttrSynchronizable] as? CFString == kSecAttrSynchronizableAny {
      keys.remove(kSecAttrSynchronizable)
    }
    return keys.allSatisfy { Self.value($0, in: fields) == Self.value($0, in: item) }
  }

  /// What the caller asked to have back of these items.
  func answer(from items: [KeychainItem]) -> CFTypeRef? {
    let wantsData = options[kSecReturnData] as? Bool == true
    let wantsAttributes = options[kSecReturnAttributes] as? Bool == true
    guard wantsData || wantsAttributes else { return nil }
    let answers: [Any] = items.map { item in
      guard wantsAttributes else { return item[kSecValueData] ?? Data() }
      return item.filter { wantsData || $0.key != kSecValueData }
    }
    if options[kSecMatchLimit] as? CFString == kSecMatchLimitAll { return answers as NSArray }
    if let limit = options[kSecMatchLimit] as? Int, limit > 1 {
      return Array(answers.prefix(limit)) as NSArray
    }
    return answers.first.map { $0 as AnyObject }
  }

  private static func value(_ key: CFString, in item: KeychainItem) -> AnyHashable? {
    key == kSecAttrSynchronizable ? item[key] as? Bool == true : item[key] as? AnyHashable
  }
}
