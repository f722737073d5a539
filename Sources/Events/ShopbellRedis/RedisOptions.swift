import Foundation

/// The limits of a ``RedisBridge``, and where its problems go.
///
/// ```swift
/// var options = RedisOptions()
/// options.maximumStreamLength = 50_000
/// options.onProblem = { logger.error("\($0)") }
/// let bridge = try await RedisBridge(center: center, url: url, options: options)
/// ```
public struct RedisOptions: Sendable {
  /// The most bytes of JSON in an event that is sent or read. The default is 1 MiB.
  public var maximumEventSize: Int = 1 << 20
  /// The most bytes that wait to be sent to one stream, counting 64 more for each event. Past that,
  /// new events are dropped. The default is 64 MiB.
  public var maximumBufferSize: Int = 64 << 20
  /// How many entries a stream keeps. Each write trims the oldest. The default is a million.
  public var maximumStreamLength: Int = 1_000_000
  /// How often a group tries an event before it becomes a dead letter. The default is 5.
  public var maximumAttempts: Int = 5
  /// How long a group's member may be silent before its event goes to another. A member renews its
  /// lease while its handler runs. The default is 15 seconds.
  public var lease: Duration = .seconds(15)
  /// How long Redis may be silent before a connection counts as lost. The default is 5 seconds.
  public var timeout: Duration = .seconds(5)
  /// Receives each problem, on any thread. By default it goes to standard error.
  public var onProblem: @Sendable (RedisError) -> Void = {
    try? FileHandle.standardError.write(contentsOf: Data("ShopbellRedis: \($0)\n".utf8))
  }

  /// Creates the default options.
  public init() {}

  func validate() throws(RedisError) {
    let counts = [
      "maximumEventSize": maximumEventSize, "maximumBufferSize": maximumBufferSize,
      "maximumStreamLength": maximumStreamLength, "maximumAttempts": maximumAttempts,
    ]
    for (name, count) in counts where count < 1 {
      throw RedisError(.invalidArgument, "\(name) must be at least 1, and is \(count)")
    }
    let allowed = Duration.milliseconds(10)...Duration.seconds(24 * 60 * 60)
    for (name, time) in ["lease": lease, "timeout": timeout] where !allowed.contains(time) {
      throw RedisError(.invalidArgument, "\(name) must be from 10 ms to a day, and is \(time)")
    }
  }
}
