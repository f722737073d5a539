import Foundation
import ShopbellEvents
import Testing

/// A TCP proxy on loopback that can swallow replies and cut connections.
final class Proxy: Sendable {
  private struct State {
    var sockets: [Socket] = []
    var dropsReplies = false
    var holdsCommit = false
    var held: (bytes: [UInt8], target: Socket)?
  }

  private final class Socket: Sendable {
    let descriptor: Int32
    let isMuted = Locked(false)
    let ends = Inbox<Bool>()

    init(_ descriptor: Int32 = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)) {
      self.descriptor = descriptor
      _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    }

    deinit { close(descriptor) }

    func cut() { shutdown(descriptor, Int32(SHUT_RDWR)) }
  }

  let url: String
  private let listener = Socket()
  private let state = Locked(State())

  init(to server: RedisServer) throws {
    var address = Self.loopback(port: 0)
    var length = Self.addressLength
    try #require(bind(listener.descriptor, &address, length) == 0)
    try #require(listen(listener.descriptor, 64) == 0)
    getsockname(listener.descriptor, &address, &length)
    url = "redis://127.0.0.1:\(unsafeBitCast(address, to: sockaddr_in.self).sin_port.bigEndian)"

    Thread.detachNewThread { [listener, state, port = server.port] in
      while case let descriptor = accept(listener.descriptor, nil, nil), descriptor >= 0 {
        let (client, server) = (Socket(descriptor), Socket())
        var address = Self.loopback(port: port)
        guard connect(server.descriptor, &address, Self.addressLength) == 0 else { continue }
        state.withLock { $0.sockets.append(client) }
        Self.copy(from: client, to: server, state)
        Self.copy(from: server, to: client, state)
      }
    }
  }

  deinit {
    listener.cut()
    cut()
  }

  /// Transactions still reach Redis, but their replies do not come back until ``cut()``.
  func dropReplies() { state.withLock { $0.dropsReplies = true } }

  /// The connections that are open stay so, and never answer again. New ones work.
  func silenceOpenConnections() {
    for socket in state.withLock({ $0.sockets }) { socket.isMuted.exchange(true) }
  }

  /// Closes every connection. New ones work.
  func cut() {
    for socket in state.exchange(State()).sockets { socket.cut() }
  }

  /// Keeps back the next transaction, as a slow network would, and keeps its way to Redis open.
  func holdNextCommit() { state.withLock { $0.holdsCommit = true } }

  /// Lets that transaction go on, and returns once Redis has dealt with it.
  func releaseCommit() async throws {
    let (bytes, target) = try #require(state.withLock { $0.held })
    let rest = bytes + Array("QUIT\r\n".utf8)
    try #require(send(target.descriptor, rest, rest.count, Int32(MSG_NOSIGNAL)) == rest.count)
    try await target.ends.wait(count: 1)
  }

  private static func copy(from source: Socket, to target: Socket, _ state: Locked<State>) {
    Thread.detachNewThread {
      var bytes = [UInt8](repeating: 0, count: 16 << 10)
      while case let count = read(source.descriptor, &bytes, bytes.count), count > 0 {
        if bytes[..<count].suffix(6).elementsEqual("EXEC\r\n".utf8) {
          let (isHeld, dropsReply) = state.withLock { state in
            if state.holdsCommit { state.held = (Array(bytes[..<count]), target) }
            return (exchange(&state.holdsCommit, with: false), state.dropsReplies)
          }
          if isHeld || dropsReply { source.isMuted.exchange(true) }
          if isHeld { return }
        }
        if target.isMuted.withLock({ $0 }) { continue }
        guard send(target.descriptor, bytes, count, Int32(MSG_NOSIGNAL)) == count else { break }
      }
      source.ends.append(true)
      source.cut()
      target.cut()
    }
  }

  private static let addressLength = socklen_t(MemoryLayout<sockaddr>.size)

  private static func loopback(port: Int) -> sockaddr {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = UInt16(port).bigEndian
    address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    return unsafeBitCast(address, to: sockaddr.self)
  }
}
