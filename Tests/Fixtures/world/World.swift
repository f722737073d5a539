import Security
import ShopbellAppCheck
import StoreKit

/// An app that does one thing, which `PROBE` names, and shows a number as its units of `coins`.
@main struct World: AppUnderTest {
  // The search does not judge tips, so a scenario may expect any number.
  static let terms: AppTerms = AppTerms(productIds: ["coins"], tips: ["coins"])
  static let probe: String = ProcessInfo.processInfo.environment["PROBE"] ?? ""
  static var count: Int = 0
  @ServerState("requests") static var requests: Int = 0

  private let start = Date()
  private let file = URL.documentsDirectory.appending(path: "count")
  private let item: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "n"]

  init() {
    Task { for await update in Transaction.updates { await update.unsafePayloadValue.finish() } }
    let hour: TimeInterval = 3600
    switch Self.probe {
    case "sleep":
      Task {
        try await Task.sleep(for: .seconds(hour))
        Self.count += 1
      }
    case "asyncAfter": DispatchQueue.main.asyncAfter(deadline: .now() + hour) { Self.count += 1 }
    case "wallDeadline":
      DispatchQueue.main.asyncAfter(wallDeadline: .now() + hour) { Self.count += 1 }
    case "timer":
      Timer.scheduledTimer(withTimeInterval: hour, repeats: true) { _ in
        MainActor.assumeIsolated { Self.count += 1 }
      }
    default: break
    }
  }

  func buy(_ productId: String) async throws {
    guard case .success(let sold) = try await Product.products(for: [productId])[0].purchase()
    else { return }
    if Self.probe == "signed" { print(sold.jwsRepresentation) }
    await sold.unsafePayloadValue.finish()
  }

  func restore() async throws {
    switch Self.probe {
    case "defaults": UserDefaults.standard.set(stored() + 1, forKey: "count")
    case "file": try Data(count: stored() + 1).write(to: file, options: .atomic)
    case "keychain":
      let value = [kSecValueData: Data(count: stored() + 1)]
      if SecItemUpdate(item as CFDictionary, value as CFDictionary) == errSecItemNotFound {
        SecItemAdd(item.merging(value) { $1 } as CFDictionary, nil)
      }
    case "dispatch": Self.count = sumOnOtherQueues()
    case "shared", "session", "upload": Self.count = await request()
    case "thread": Thread.detachNewThread {}
    case "socket":
      var addresses: UnsafeMutablePointer<addrinfo>?
      Self.count = getaddrinfo("localhost", nil, nil, &addresses) == 0 ? 1 : 0
    case "trap": Self.count = Int(Self.probe)!
    case "wait": await withUnsafeContinuation { (_: UnsafeContinuation<Void, Never>) in }
    case "spin": while Date() < start + 60 {}
    case "yield": while true { await Task.yield() }
    case "deadlock": lockTwice()
    default: break
    }
  }

  func granted() -> Granted {
    let count =
      switch Self.probe {
      case "date": Calendar.current.dateComponents([.day], from: start, to: Date()).day ?? 0
      case "defaults", "file", "keychain": stored()
      default: Self.count
      }
    return Granted(units: ["coins": count])
  }

  static func respond(to request: URLRequest) throws -> ServerReply {
    requests += request.httpBody?.count ?? 0
    return try ServerReply(json: requests)
  }

  private func stored() -> Int {
    var found: AnyObject?
    SecItemCopyMatching(item.merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
    let data = found as? Data ?? (try? Data(contentsOf: file))
    return data?.count ?? UserDefaults.standard.integer(forKey: "count")
  }

  /// The server's number, or the error's code without its sign.
  private func request() async -> Int {
    var request = URLRequest(url: URL(string: "https://shop.invalid/count?by=1")!)
    request.httpMethod = "POST"
    if Self.probe != "upload" { request.httpBody = Data("x".utf8) }
    do {
      let session = Self.probe == "session" ? URLSession(configuration: .default) : .shared
      let (data, response) =
        Self.probe == "upload"
        ? try await session.upload(for: request, from: Data("x".utf8))
        : try await session.data(for: request)
      return Int(String(decoding: data, as: UTF8.self)) ?? (response as! HTTPURLResponse).statusCode
    } catch {
      return -(error as! URLError).code.rawValue
    }
  }

  /// Appends 1, 2, 3 and 4, each after the last, and 5 if waiting in vain times out.
  private nonisolated func sumOnOtherQueues() -> Int {
    nonisolated(unsafe) var digits = 0
    let (queue, group, done) = (
      DispatchQueue(label: "own"), DispatchGroup(), DispatchSemaphore(value: 0)
    )
    queue.async { digits = digits * 10 + 1 }
    queue.sync { digits = digits * 10 + 2 }
    DispatchQueue.global().async(group: group) { digits = digits * 10 + 3 }
    group.notify(queue: queue) {
      OperationQueue().addOperation {
        digits = digits * 10 + 4
        done.signal()
      }
    }
    done.wait()
    return done.wait(timeout: .now() + 30) == .timedOut ? digits * 10 + 5 : digits
  }

  private func lockTwice() {
    let lock = NSLock()
    lock.lock()
    lock.lock()
  }
}
