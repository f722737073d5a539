import ShopbellEvents
@_exported import StandInFoundation

/// The way to the network.
public struct NWPath: Equatable, Sendable {
  /// Whether there is one.
  public enum Status: Sendable { case satisfied, unsatisfied, requiresConnection }

  public let status: Status
  public let isExpensive: Bool = false
  public let isConstrained: Bool = false
}

/// Reports, once it has started, that the device is online.
public final class NWPathMonitor: Sendable {
  private let handler = Locked<(@Sendable (NWPath) -> Void)?>(nil)
  private let path = Locked(NWPath(status: .unsatisfied))

  public init() {}

  public var currentPath: NWPath { path.withLock { $0 } }

  @preconcurrency public var pathUpdateHandler: (@Sendable (NWPath) -> Void)? {
    get { handler.withLock { $0 } }
    set { handler.exchange(newValue) }
  }

  public func start(queue: DispatchQueue) {
    queue.async { [self] in
      path.exchange(NWPath(status: .satisfied))
      pathUpdateHandler?(currentPath)
    }
  }

  public func cancel() { pathUpdateHandler = nil }
}
