import StandInCombine
import StandInFoundation
import StandInSwiftUI
import TestSupport
import Testing

private enum Plan: String { case free, pro }

private final class Settings: ObservableObject {
  @AppStorage("plan") var plan = Plan.free
  @AppStorage("code") var code: String?
}

private func account(_ name: String, _ more: [CFString: Any] = [:]) -> CFDictionary {
  let query: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: name]
  return query.merging(more) { $1 } as CFDictionary
}

private func secret(of name: String) -> Data? {
  var result: AnyObject?
  SecItemCopyMatching(account(name, [kSecReturnData: kCFBooleanTrue as Any]), &result)
  return result as? Data
}

/// Each closure is a launch: a process of its own, with this test's home folder.
struct StorageTests {
  private let folder: TemporaryFolder
  private var home: String { folder.path }

  init() throws { folder = try TemporaryFolder() }

  @Test func defaultsOutliveACrashAndCastAsOnADevice() async {
    await #expect(processExitsWith: .signal(SIGKILL)) { [home = home as String] in
      setenv("HOME", home, 1)
      UserDefaults.standard.set(true, forKey: "pro")
      UserDefaults.standard.set(3, forKey: "coins")
      UserDefaults.standard.set(Date(timeIntervalSince1970: 86_400), forKey: "until")
      UserDefaults.standard.set(["ids": [UInt64(2_000_000_000_000_001)]], forKey: "seen")
      UserDefaults(suiteName: "group.a")?.set(["a", "b"], forKey: "owned")
      raise(SIGKILL)
    }
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("HOME", home, 1)
      let defaults = UserDefaults.standard
      #expect(defaults.object(forKey: "pro") as? Bool == true)
      #expect(defaults.object(forKey: "pro") as? Int == 1)
      #expect(defaults.object(forKey: "coins") as? Double == 3)
      #expect(defaults.object(forKey: "coins") as? Bool == nil)
      #expect(defaults.object(forKey: "until") as? Date == Date(timeIntervalSince1970: 86_400))
      #expect(defaults.dictionary(forKey: "seen")?["ids"] as? [UInt64] == [2_000_000_000_000_001])
      #expect(defaults.object(forKey: "owned") == nil)
      #expect(UserDefaults(suiteName: "group.a")?.stringArray(forKey: "owned") == ["a", "b"])
    }
  }

  @Test func gettersCoerceAndFallBackOnRegisteredValues() async {
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("HOME", home, 1)
      let defaults = UserDefaults.standard
      defaults.register(defaults: ["yes": "YES", "text": "12", "number": 2.5, "coins": 5])
      #expect(defaults.bool(forKey: "yes") && !defaults.bool(forKey: "missing"))
      #expect(defaults.integer(forKey: "text") == 12 && defaults.integer(forKey: "number") == 2)
      #expect(defaults.string(forKey: "number") == "2.5")
      var changes = 0
      let token = NotificationCenter.default.publisher(for: UserDefaults.didChangeNotification)
        .sink { _ in changes += 1 }
      defaults.set(0, forKey: "coins")
      #expect(defaults.integer(forKey: "coins") == 0)
      defaults.removePersistentDomain(forName: Bundle.main.bundleIdentifier ?? "app")
      #expect(defaults.integer(forKey: "coins") == 5 && changes == 2)
      token.cancel()
    }
  }

  @Test func aValueThatIsNoPropertyListTraps() async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      [home = home as String] in
      setenv("HOME", home, 1)
      UserDefaults.standard.set(Set(["pro"]), forKey: "owned")
    }
    let message = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(message.contains(#"Set<String> for the key "owned" is not a property-list value"#))
  }

  @Test func appStorageIsTheDefaultsAndAnnouncesChanges() async {
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("HOME", home, 1)
      let settings = Settings()
      var seen: [Plan] = []
      let token = settings.objectWillChange.sink { seen.append(settings.plan) }
      settings.plan = .pro
      #expect(seen == [.free] && UserDefaults.standard.string(forKey: "plan") == "pro")
      UserDefaults.standard.set("A1", forKey: "code")
      #expect(settings.code == "A1")
      settings.code = nil
      #expect(UserDefaults.standard.object(forKey: "code") == nil)
      token.cancel()
    }
  }

  @Test func theKeychainKeepsItemsBetweenLaunches() async {
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("SHOPBELL_KEYCHAIN", home + "/keychain", 1)
      #expect(SecItemAdd(account("a", [kSecValueData: Data([1])]), nil) == 0)
      #expect(SecItemAdd(account("a", [kSecValueData: Data([2])]), nil) == -25299)
      #expect(SecItemAdd(account("b", [kSecValueData: Data([3])]), nil) == 0)
      #expect(SecItemAdd(account("c", [kSecAttrSynchronizable: true]), nil) == 0)
      #expect(SecItemAdd([kSecAttrAccount: "no class"] as CFDictionary, nil) == -50)
      #expect(SecItemUpdate(account("b"), [kSecValueData: Data([4])] as CFDictionary) == 0)
    }
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("SHOPBELL_KEYCHAIN", home + "/keychain", 1)
      #expect(secret(of: "a") == Data([1]) && secret(of: "b") == Data([4]))
      var result: CFTypeRef?
      let all: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecReturnAttributes: true,
        kSecMatchLimit: kSecMatchLimitAll,
      ]
      SecItemCopyMatching(all as CFDictionary, &result)
      #expect(
        (result as? [[String: Any]])?.map { $0[kSecAttrAccount as String] as? String } == [
          "a", "b",
        ])
      #expect(SecItemDelete(account("a")) == 0)
      #expect(SecItemDelete(account("a")) == -25300)
      #expect(SecItemDelete(account("c", [kSecAttrSynchronizable: kSecAttrSynchronizableAny])) == 0)
    }
  }

  @Test func theKeychainTakesEachKindOfDictionary() async {
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("SHOPBELL_KEYCHAIN", home + "/keychain", 1)
      var objects: [String: AnyObject] = [String(kSecClass): kSecClassGenericPassword]
      objects[kSecAttrAccount as String] = "a" as AnyObject?
      objects[kSecValueData as String] = Data([1]) as AnyObject?
      #expect(SecItemAdd(objects as CFDictionary, nil) == noErr)
      let mutable = NSMutableDictionary()
      mutable[kSecClass] = kSecClassGenericPassword
      mutable[kSecReturnData as String] = kCFBooleanTrue
      mutable[kSecReturnAttributes] = true
      var result: AnyObject?
      let status = withUnsafeMutablePointer(to: &result) { SecItemCopyMatching(mutable, $0) }
      #expect(status == noErr)
      #expect((result as? [String: AnyObject])?[kSecValueData as String] as? Data == Data([1]))
      #expect((result as? NSDictionary)?[kSecAttrAccount] as? String == "a")
    }
  }

  @Test func aKeychainThatCannotBeWrittenSaysSoAndKeepsNothing() async throws {
    try folder.write("", to: "file")
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("SHOPBELL_KEYCHAIN", home + "/file/keychain", 1)
      #expect(SecItemAdd(account("a", [kSecValueData: Data([1])]), nil) == errSecIO)
      #expect(secret(of: "a") == nil)
    }
  }

  @Test func aReinstallKeepsICloudAndChangesTheVendorIdentifier() async {
    await #expect(processExitsWith: .success) { [home = home as String] in
      setenv("SHOPBELL_ICLOUD", home + "/icloud", 1)
      setenv("HOME", home + "/first", 1)
      NSUbiquitousKeyValueStore.default.set(7, forKey: "coins")
      let first = await UIDevice.current.identifierForVendor
      #expect(await UIDevice.current.identifierForVendor == first)
      setenv("HOME", home + "/second", 1)
      #expect(NSUbiquitousKeyValueStore.default.longLong(forKey: "coins") == 7)
      #expect(await UIDevice.current.identifierForVendor != first)
    }
  }
}
