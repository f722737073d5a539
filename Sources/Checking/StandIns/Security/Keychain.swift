// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
import StandInBase

@discardableResult
public func SecItemAdd(_ attributes: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?)
  -> OSStatus
{
  Keychain.status {
    let query = try KeychainQuery(attributes)
    let dates = [kSecAttrCreationDate: Date(), kSecAttrModificationDate: Date()]
    let item = query.fields.merging(dates) { $1 }
    try Keychain.change { $0.append(item) }
    result?.pointee = query.answer(from: [item])
  }
}

@discardableResult
public func SecItemCopyMatching(_ query: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?)
  -> OSStatus
{
  Keychain.status {
    let query = try KeychainQuery(query)
    let items = Keychain.items
    let found = try Keychain.find(query, in: items).map { items[$0] }
    result?.pointee = query.answer(from: found)
  }
}

@discardableResult
public func SecItemUpdate(_ query: CFDictionary, _ attributes: CFDictionary) -> OSStatus {
  Keychain.status {
    let query = try KeychainQuery(query)
    var changes = try KeychainQuery(attributes, needsClass: false).fields
    changes[kSecAttrModificationDate] = Date()
    try Keychain.change { items in
      for index in try Keychain.find(query, in: items) { items[index].merge(changes) { $1 } }
    }
  }
}

@discardableResult
public func SecItemDelete(_ query: CFDictionary) -> OSStatus {
  Keychain.status {
    let query = try KeychainQuery(query)
    try Keychain.change { items in
      for index in try Keychain.find(query, in: items).reversed() { items.remove(at: index) }
    }
  }
}

public func SecCopyErrorMessageString(_ status: OSStatus, _ reserved: UnsafeMutableRawPointer?)
  -> CFString?
{
  switch status {
  case errSecSuccess: "No error."
  case errSecIO: "The Keychain could not be saved."
  case errSecParam: "The query is not valid."
  case errSecDuplicateItem: "The Keychain has that item already."
  case errSecItemNotFound: "The Keychain has no such item."
  default: CFString(string: "OSStatus \(status)")
  }
}

/// The items, unencrypted, in the file that `SHOPBELL_KEYCHAIN` names.
private enum Keychain {
  private static var file: PropertyListFile {
    .inHome("Library/Keychains/keychain.plist", override: "SHOPBELL_KEYCHAIN")
  }

  static var items: [KeychainItem] { items(in: file.contents) }

  static func find(_ query: KeychainQuery, in items: [KeychainItem]) throws -> [Int] {
    let found = items.indices.filter { query.matches(items[$0]) }
    if found.isEmpty { throw KeychainError(status: errSecItemNotFound) }
    return found
  }

  static func change(_ body: (inout [KeychainItem]) throws -> Void) throws {
    try file.update { contents in
      var items = items(in: contents)
      try body(&items)
      for (index, item) in items.enumerated()
      where items[..<index].contains(where: { KeychainQuery.areDuplicates($0, item) }) {
        throw KeychainError(status: errSecDuplicateItem)
      }
      contents["items"] = items
    }
  }

  private static func items(in contents: [String: Any]) -> [KeychainItem] {
    contents["items"] as? [KeychainItem] ?? []
  }

  static func status(of call: () throws -> Void) -> OSStatus {
    do {
      try call()
      return errSecSuccess
    } catch {
      return (error as? KeychainError)?.status ?? errSecIO
    }
  }
}
