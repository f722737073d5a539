import Foundation

/// What a response's headers allow a private cache to do (RFC 9111).
struct CachePolicy: Codable {
  private static let keptHeaders: Set<String> = [
    "cache-control", "expires", "date", "age", "etag", "last-modified",
  ]

  private let headers: [String: String]
  private let received: Date

  init(headers: [String: String], received: Date) {
    self.headers = headers.filter { Self.keptHeaders.contains($0.key) }
    self.received = received
  }

  var mayStore: Bool { directive("no-store") == nil }
  var mayUseStale: Bool { directive("must-revalidate") == nil }

  /// The request headers that ask whether the stored copy is still good.
  var conditions: [String: String] {
    ["If-None-Match": headers["etag"], "If-Modified-Since": headers["last-modified"]]
      .compactMapValues { $0 }
  }

  func isFresh(at now: Date) -> Bool {
    let age = now.timeIntervalSince(received) + (headers["age"].flatMap(Double.init) ?? 0)
    return directive("no-cache") == nil && age >= 0 && age < lifetime
  }

  /// The policy after a 304 reply with these headers.
  func renewed(by newer: [String: String], at now: Date) -> CachePolicy {
    CachePolicy(headers: headers.filter { $0.key != "age" }.merging(newer) { $1 }, received: now)
  }

  private var lifetime: TimeInterval {
    if let seconds = directive("max-age") { return Double(seconds) ?? 0 }
    return date("expires")?.timeIntervalSince(date("date") ?? received) ?? 0
  }

  /// The value of a Cache-Control directive, which is empty if it takes none.
  private func directive(_ name: String) -> String? {
    (headers["cache-control"] ?? "").lowercased().filter { $0 != " " && $0 != "\"" }
      .split(separator: ",").map { $0.split(separator: "=") }
      .first { $0.first == name[...] }?.dropFirst().joined()
  }

  private func date(_ header: String) -> Date? {
    let format = DateFormatter()
    format.locale = Locale(identifier: "en_US_POSIX")
    format.dateFormat = "EEE, dd MMM yyyy HH:mm:ss zzz"
    return headers[header].flatMap(format.date(from:))
  }
}
