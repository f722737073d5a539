import Synchronization

/// Delivers events to the observers of their type.
///
/// ```swift
/// let center = EventCenter()
/// let token = center.observe(Favorited.self) { event in print(event.id) }
/// center.post(Favorited(id: 7))
/// ```
///
/// Observers are called by priority and then in the order of registration. An event that a handler
/// posts to the same center waits until the current one has reached everybody. Any thread may post,
/// observe and cancel, and two threads that post may run one handler at the same time.
///
/// Freeing a center ends its observations and streams.
public final class EventCenter: Sendable {
  /// The center that the whole process shares.
  public static let `default`: EventCenter = EventCenter()

  let registry = Registry()
  /// A copy, to spare each post the check that a static property has been initialized.
  let frames = Frame.ofThisThread
  let mailboxes = ActorMailboxes()
  let failures = FailureReporter()
  let maximumDepth: Int
  let onRunaway: @Sendable (RunawayCycle) -> Void
  private let currentTrace = Locked<EventTrace?>(nil)
  private let hasTrace = Atomic(false)

  /// Creates an independent center.
  ///
  /// - Parameters:
  ///   - maximumDepth: How long a chain of events, each posted by a handler of the one before, may
  ///     grow before a type that comes round again counts as a runaway cycle.
  ///   - onRunaway: Called once for each cycle that is stopped. By default the report goes to
  ///     standard error.
  public init(maximumDepth: Int = 1000, onRunaway: (@Sendable (RunawayCycle) -> Void)? = nil) {
    self.maximumDepth = maximumDepth
    self.onRunaway = onRunaway ?? { Platform.printError("ShopbellEvents: \($0)") }
  }

  deinit { registry.removeAll() }

  /// Delivers an event to its observers, on this thread.
  ///
  /// The handlers have run when this returns, except for those on an actor, and unless it is called
  /// from a handler of this center.
  public func post<E: Event>(
    _ event: E, from sender: AnyObject? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    dispatcher.submit(
      event, to: Channel(E.self, from: sender), from: sender, site: CallSite(file, line))
  }

  /// Delivers an event before returning, even from a handler of this center.
  ///
  /// Use it for an event that must be heard before the next line runs, such as `WillDelete`. It
  /// overtakes the event being delivered and those that wait, so observers may see different orders.
  /// Deliveries nest 64 deep, through this, sticky events or other centers. A deeper one waits.
  public func postImmediately<E: Event>(
    _ event: E, from sender: AnyObject? = nil, file: StaticString = #fileID, line: UInt = #line
  ) {
    let channel = Channel(E.self, from: sender)
    dispatcher.submit(
      event,
      in: Envelope(channel: channel, sender: sender, site: CallSite(file, line), isImmediate: true))
  }

  /// The live observers in the order of registration, each with the place that registered it.
  public var observers: [ObserverInfo] {
    registry.registrations()
      .filter { !$0.handler.isAbandoned }
      .sorted { $0.observer.number < $1.observer.number }
      .map(ObserverInfo.init)
  }

  /// The trace that records this center's events. It is `nil`, and costs nothing, until set.
  public var trace: EventTrace? {
    get { isTracing ? currentTrace.withLock { $0 } : nil }
    set {
      currentTrace.withLock { trace in
        trace = newValue
        hasTrace.store(newValue != nil, ordering: .relaxed)
      }
    }
  }

  var isTracing: Bool { hasTrace.load(ordering: .relaxed) }

  /// Adds an observer, and gives it the sticky event that it missed.
  @usableFromInline
  func register(_ handler: Handler, for channel: Channel, _ terms: ObservationTerms) -> EventToken {
    let (observer, sticky) = registry.add(
      handler, to: channel, priority: terms.priority, site: terms.site)
    if let sticky { dispatcher.catchUp(observer, with: sticky) }
    return EventToken(observer)
  }
}
