import CHiredis
import Foundation

/// A blocking hiredis connection. One thread at a time sends, and any may interrupt.
final class RedisSocket: @unchecked Sendable {
  private let context: UnsafeMutablePointer<redisContext>
  private let descriptor: Int32
  private let address: RedisAddress
  private let timeout: Duration

  init(address: RedisAddress, timeout: Duration) throws(RedisError) {
    let context =
      switch address.place {
      case .tcp(let host, let port): redisConnectWithTimeout(host, port, timeout.asTimeval)
      case .unixSocket(let path): redisConnectUnixWithTimeout(path, timeout.asTimeval)
      }
    guard let context else { throw RedisError(.unreachable, "there is no memory for a connection") }
    self.context = context
    self.address = address
    self.timeout = timeout
    descriptor = context.pointee.fd
    guard context.pointee.err == 0 else {
      throw RedisError(.unreachable, "cannot connect to Redis at \(address): \(cause)")
    }
    _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
    #if canImport(Darwin)
      _ = fcntl(descriptor, F_SETNOSIGPIPE, 1)
    #endif
  }

  deinit { redisFree(context) }

  /// Between calls no reply is due, so anything to read is the end of the connection.
  var hasEnded: Bool {
    var question = pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0)
    return poll(&question, 1, 0) > 0
  }

  func interrupt() { shutdown(descriptor, Int32(SHUT_RDWR)) }

  /// Sends a command whose reply matters only if it is an error.
  func run(_ command: Command, waiting: Duration = .zero) throws(RedisError) {
    try send(command, waiting: waiting)
    try skipReplies(1)
  }

  /// Queues commands, which leave together at the next ``receive(_:)``.
  ///
  /// - Parameter waiting: How long the commands may block, on top of the timeout.
  func send(_ commands: Command..., waiting: Duration = .zero) throws(RedisError) {
    var bytes: [UInt8] = []
    for command in commands { command.write(to: &bytes) }
    try send(written: bytes, waiting: waiting)
  }

  /// Queues what ``Command/write(to:)`` has written.
  func send(written bytes: [UInt8], waiting: Duration = .zero) throws(RedisError) {
    guard redisSetTimeout(context, (timeout + waiting).asTimeval) == REDIS_OK,
      redisAppendFormattedCommand(context, bytes, bytes.count) == REDIS_OK
    else { throw lost }
  }

  /// Throws if any of them is an error.
  func skipReplies(_ count: Int) throws(RedisError) {
    for _ in 0..<count { try receive { _ in } }
  }

  /// Lends the next reply to `read`. After an error, the socket is of no more use.
  func receive<Result>(_ read: (Reply) throws(RedisError) -> Result) throws(RedisError) -> Result {
    var pointer: UnsafeMutableRawPointer?
    guard redisGetReply(context, &pointer) == REDIS_OK, let pointer else { throw lost }
    defer { freeReplyObject(pointer) }
    let reply = Reply(raw: pointer.assumingMemoryBound(to: redisReply.self))
    if let failure = reply.failure { throw failure }
    return try read(reply)
  }

  private var lost: RedisError {
    if context.pointee.err == REDIS_ERR_PROTOCOL {
      return RedisError(.refused, "what answers at \(address) is not Redis")
    }
    let isSilent = context.pointee.err == REDIS_ERR_IO && errno == EAGAIN
    return RedisError(
      .unreachable, "lost Redis at \(address): \(isSilent ? "no answer in \(timeout)" : cause)")
  }

  private var cause: String {
    withUnsafeBytes(of: context.pointee.errstr) {
      String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
    }
  }
}

extension Duration {
  fileprivate var asTimeval: timeval {
    timeval(tv_sec: milliseconds / 1000, tv_usec: suseconds_t(milliseconds % 1000 * 1000))
  }
}
