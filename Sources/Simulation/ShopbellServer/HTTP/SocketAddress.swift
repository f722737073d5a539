import Foundation

/// A numeric address and a port.
struct SocketAddress: Sendable {
  let host: String
  let port: Int

  /// Where a socket is bound.
  init(of socket: Int32) {
    var storage = sockaddr_storage()
    var size = socklen_t(MemoryLayout<sockaddr_storage>.size)
    self = withUnsafeMutablePointer(to: &storage) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        getsockname(socket, address, &size)
        return SocketAddress(address, size: size)
      }
    }
  }

  private init(_ address: UnsafePointer<sockaddr>?, size: socklen_t) {
    var (host, port) = ([CChar](repeating: 0, count: 256), [CChar](repeating: 0, count: 8))
    getnameinfo(address, size, &host, 255, &port, 7, NI_NUMERICHOST | NI_NUMERICSERV)
    self.host = host.withUnsafeBufferPointer { String($0.baseAddress) } ?? ""
    self.port = port.withUnsafeBufferPointer { String($0.baseAddress) }.flatMap { Int($0) } ?? 0
  }

  /// Where a client on this machine finds it.
  var url: String {
    let host = ["0.0.0.0": "127.0.0.1", "::": "::1"][host] ?? host
    return "http://\(host.contains(":") ? "[\(host)]" : host):\(port)"
  }

  static func isNumeric(_ host: String) -> Bool {
    var bytes = in6_addr()
    return inet_pton(AF_INET, host, &bytes) == 1 || inet_pton(AF_INET6, host, &bytes) == 1
  }

  static func isLoopback(_ host: String) -> Bool {
    host == "localhost" || host == "::1" || (host.hasPrefix("127.") && isNumeric(host))
  }

  /// Every address of a name. The system's resolver blocks, so it gets a thread of its own.
  static func resolve(_ name: String) async -> [String] {
    if isNumeric(name) { return [name] }
    return await withCheckedContinuation { continuation in
      Thread.detachNewThread {
        var list: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(name, nil, nil, &list) == 0, let first = list else {
          return continuation.resume(returning: [])
        }
        defer { freeaddrinfo(first) }
        var hosts: [String] = []
        for entry in sequence(first: first, next: \.pointee.ai_next) {
          let host = SocketAddress(entry.pointee.ai_addr, size: entry.pointee.ai_addrlen).host
          if !hosts.contains(host) { hosts.append(host) }
        }
        continuation.resume(returning: hosts)
      }
    }
  }
}
