import Foundation

/// A TCP connection that blocks its thread.
///
/// `URLSession` would send loopback traffic to a proxy named in the environment, and would tie a
/// static build to libcurl.
final class Socket {
  private static let connectSeconds: Int = 10

  private let descriptor: Int32

  /// Connects to the first of the host's addresses that answers.
  init(host: String, port: Int, replySeconds: Int) throws(RemoteError) {
    var hints = addrinfo()
    #if canImport(Glibc)
      hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    #else
      hints.ai_socktype = SOCK_STREAM
    #endif
    var list: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, String(port), &hints, &list) == 0, let first = list else {
      throw RemoteError("the host name is unknown")
    }
    defer { freeaddrinfo(first) }
    var failure = RemoteError("the host has no address")
    for address in sequence(first: first, next: \.pointee.ai_next).map(\.pointee) {
      let candidate = socket(address.ai_family, address.ai_socktype, address.ai_protocol)
      _ = fcntl(candidate, F_SETFD, FD_CLOEXEC)
      for (option, seconds) in [(SO_SNDTIMEO, Self.connectSeconds), (SO_RCVTIMEO, replySeconds)] {
        var time = timeval(tv_sec: seconds, tv_usec: 0)
        setsockopt(candidate, SOL_SOCKET, option, &time, socklen_t(MemoryLayout<timeval>.size))
      }
      if connect(candidate, address.ai_addr, address.ai_addrlen) == 0 {
        descriptor = candidate
        return
      }
      failure = Self.lastError
      close(candidate)
    }
    throw failure
  }

  deinit { close(descriptor) }

  func write(_ data: Data) throws(RemoteError) {
    var rest = data[...]
    while !rest.isEmpty {
      let count = rest.withUnsafeBytes {
        send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
      }
      guard count >= 0 || errno == EINTR else { throw Self.lastError }
      rest = rest.dropFirst(max(0, count))
    }
  }

  func readToEnd(limit: Int) throws(RemoteError) -> Data {
    var (data, buffer) = (Data(), [UInt8](repeating: 0, count: 64 << 10))
    while case let count = recv(descriptor, &buffer, buffer.count, 0), count != 0 {
      guard count > 0 || errno == EINTR else { throw Self.lastError }
      data.append(contentsOf: buffer[..<max(0, count)])
      guard data.count <= limit else { throw RemoteError("the reply is over \(limit >> 20) MB") }
    }
    return data
  }

  private static var lastError: RemoteError {
    let isTimeout = errno == EAGAIN || errno == EINPROGRESS
    return RemoteError(
      isTimeout ? "it took too long" : String(cString: strerror(errno)).lowercased())
  }
}
