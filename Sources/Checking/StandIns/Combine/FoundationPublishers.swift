import Foundation

extension NotificationCenter {
  /// The notifications of one name.
  public struct Publisher: StandInCombine.Publisher {
    public let center: NotificationCenter
    public let name: Notification.Name
    public let object: AnyObject?

    public init(center: NotificationCenter, name: Notification.Name, object: AnyObject? = nil) {
      (self.center, self.name, self.object) = (center, name, object)
    }

    public func start(_ downstream: Downstream<Notification, Never>) {
      let observer = center.addObserver(forName: name, object: object, queue: nil) {
        downstream.send($0)
      }
      downstream.whenEnded { center.removeObserver(observer) }
    }
  }

  public func publisher(for name: Notification.Name, object: AnyObject? = nil) -> Publisher {
    Publisher(center: self, name: name, object: object)
  }
}

extension Timer {
  /// The date at each interval, on the main queue, from the time that it is connected.
  public final class TimerPublisher: Publisher, Sendable {
    public let interval: TimeInterval
    private let ticks = PassthroughSubject<Date, Never>()

    fileprivate init(interval: TimeInterval) { self.interval = interval }

    public func start(_ downstream: Downstream<Date, Never>) { ticks.start(downstream) }

    public func connect() -> any Cancellable { autoconnect().subscribe(ticks) }

    public func autoconnect() -> AnyPublisher<Date, Never> { AnyPublisher(starting: tick).share() }

    private func tick(_ downstream: Downstream<Date, Never>) {
      DispatchQueue.main.asyncAfter(deadline: .now() + interval) {
        downstream.send(Date())
        if downstream.isOpen { self.tick(downstream) }
      }
    }
  }

  public static func publish(
    every interval: TimeInterval, tolerance: TimeInterval? = nil, on runLoop: RunLoop,
    in mode: RunLoop.Mode
  ) -> TimerPublisher {
    TimerPublisher(interval: interval)
  }
}
