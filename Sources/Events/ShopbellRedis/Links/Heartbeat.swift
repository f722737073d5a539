/// Pings Redis each second, so that the state is true even of a bridge that has nothing to do.
struct Heartbeat: Part {
  let link: Link

  func start() {
    link.run {
      while !link.isStopped {
        try link.retrying { connection throws(RedisError) in try connection.ping() }
        link.pause(for: .seconds(1))
      }
    }
  }

  func stop() { link.stop() }
  func finish(by deadline: ContinuousClock.Instant) async { await link.waitForEnd(until: deadline) }
}
