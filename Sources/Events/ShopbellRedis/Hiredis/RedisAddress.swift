import Foundation

/// Where Redis is, and how to sign in.
struct RedisAddress: CustomStringConvertible {
  enum Place {
    case tcp(host: String, port: Int32)
    case unixSocket(path: String)
  }

  let place: Place
  let database: Int
  let user: String?
  /// A closure, because no mirror or debugger's description looks into one.
  let password: (@Sendable () -> String)?

  /// Its errors quote nothing of the URL, since any part of a mistyped one may be the password.
  init(url: String) throws(RedisError) {
    guard url.utf8.count <= 4096 else { throw Self.mistake("is longer than 4,096 bytes") }
    guard url.contains(":/") else { throw Self.unknownScheme }
    guard !url.contains(where: \.isWhitespace) else {
      throw Self.mistake("has a space or a line break. In a password, write a space as %20")
    }
    guard let parts = URLComponents(string: url, encodingInvalidCharacters: false),
      parts.fragment == nil, !parts.percentEncodedPath.contains("@")
    else {
      throw Self.mistake("is malformed. In a password, write @ / ? # % as %40 %2F %3F %23 %25")
    }

    let query = parts.queryItems ?? []
    guard query.map(\.name) == ["db"] || query.isEmpty else {
      throw Self.mistake("has a query other than db=NUMBER")
    }
    place = try Self.place(in: parts)
    var number = query.first.map { $0.value ?? "" }
    if case .tcp = place, parts.path.count > 1 {
      guard number == nil else { throw Self.mistake("names a database twice") }
      number = String(parts.path.dropFirst())
    }
    guard let database = Int(number ?? "0"), database >= 0 else {
      throw Self.mistake("has a database that is not a number")
    }
    self.database = database

    var secrets: [String] = []
    for escaped in [parts.percentEncodedUser, parts.percentEncodedPassword] {
      guard let escaped else { continue }
      guard let text = escaped.removingPercentEncoding else {
        throw Self.mistake("has a user or a password that is not UTF-8")
      }
      secrets.append(text)
    }
    // As for redis-cli, a single word before the @ is a password.
    user = secrets.dropLast().first { !$0.isEmpty }
    password =
      secrets.allSatisfy(\.isEmpty) ? nil : secrets.last.map { text in { @Sendable in text } }
  }

  var description: String {
    switch place {
    case .tcp(let host, let port): host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)"
    case .unixSocket(let path): path
    }
  }

  private static func place(in parts: URLComponents) throws(RedisError) -> Place {
    let host = (parts.host ?? "").trimmingCharacters(in: CharacterSet(charactersIn: "[]"))
    guard !(host + parts.path).contains("\0") else { throw mistake("has a zero byte") }
    switch parts.scheme?.lowercased() {
    case "redis":
      guard !host.isEmpty else { throw mistake("has no host") }
      let port = parts.rangeOfPort == nil ? 6379 : parts.port ?? 0
      guard (1...65535).contains(port) else { throw mistake("has a port outside 1 to 65535") }
      return .tcp(host: host, port: Int32(port))
    case "unix", "redis+unix":
      guard host.isEmpty, parts.path.hasPrefix("/") else {
        throw mistake("needs an absolute path, as in unix:///run/redis.sock")
      }
      // hiredis would cut a longer one short, and connect to whatever that names.
      guard parts.path.utf8.count <= 103 else { throw mistake("has a path of over 103 bytes") }
      return .unixSocket(path: parts.path)
    case "rediss":
      throw mistake(
        "asks for TLS (rediss://), which hiredis 0.14 lacks. Connect through a local TLS tunnel")
    default:
      throw unknownScheme
    }
  }

  private static let unknownScheme: RedisError = mistake("must begin with redis:// or unix://")

  private static func mistake(_ text: String) -> RedisError {
    RedisError(.invalidArgument, "the Redis URL \(text)")
  }
}
