/// Redis as the engine.
struct RedisTransport: Transport {
  let address: RedisAddress
  let timeout: Duration

  func connect() throws(RedisError) -> any Connection {
    let socket = try RedisSocket(address: address, timeout: timeout)
    if let password = address.password {
      do {
        try socket.run(["AUTH", address.user ?? "default", password()])
      } catch  where error.code != .unreachable {
        throw Self.withoutQuotation(error)
      }
    }
    do {
      if address.database != 0 { try socket.run(["SELECT", address.database]) }
    } catch  where error.code != .unreachable {
      throw RedisError(error.code, "cannot select database \(address.database): \(error.reason)")
    }
    return RedisConnection(socket: socket)
  }

  /// Redis quotes the arguments of a command that it does not know, after an apostrophe.
  private static func withoutQuotation(_ error: RedisError) -> RedisError {
    RedisError(error.code, "cannot sign in: \(error.reason.prefix { !"'`\"".contains($0) })")
  }
}
