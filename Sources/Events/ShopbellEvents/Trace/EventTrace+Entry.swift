extension EventTrace {
  /// One step in the life of an event or a delegate call.
  ///
  /// ```swift
  /// for entry in trace.entries where entry.kind == .unheard { print(entry.label, entry.site) }
  /// ```
  ///
  /// Events and calls are numbered as they are sent. An event that a handler posts waits its turn,
  /// so it can appear below a higher number.
  public struct Entry: Sendable {
    /// What happened.
    public let kind: Kind
    /// The number of the event or call, counted from 1. All of its entries share it.
    public let number: Int
    /// The number of the event whose handler sent this one.
    public let cause: Int?
    /// The event's ``Event/traceLabel``, or the name of the delegate call.
    public let label: String
    /// Who sent it: the sender's type, or else the observer or the file that it came from.
    /// A file's name is cut at the first `+` or `.`, so `Shop+Buying.swift` is `Shop`. A call that
    /// finishes a transaction from StoreKit 2 code comes from `App`.
    public let sender: String
    /// Where it was sent from.
    public let site: CallSite
    /// The observer or delegate, if this step has one.
    public let receiver: String?
    /// Where the observer was registered.
    public let receiverSite: CallSite?
    /// The delegate's answer, the default that stood in for it, or the type of a handler's error.
    /// A number, text, Boolean or enum case is given by its value, a collection by its count, and
    /// anything else by its type.
    public let answer: String?
    /// The step of a pipeline that discarded or released a value, such as `debounce`.
    public internal(set) var step: String?
    /// What the event holds, in brief, with a line for each field. Objects are given by type. To
    /// keep a secret out, give its type a `description` that hides it.
    public internal(set) var payload: String?
    /// Whether ``answer`` tells of an error.
    var isThrown: Bool = false
  }

  /// The kinds of entry. More may be added.
  public struct Kind: Sendable, Hashable, CustomStringConvertible {
    /// The kind in a word or two.
    public let description: String

    /// An event's delivery began.
    public static let posted: Kind = Kind(description: "posted")
    /// An observer's handler was called. For one on an actor, this is when it ran there.
    public static let received: Kind = Kind(description: "received")
    /// An event reached no observer.
    public static let unheard: Kind = Kind(description: "nobody heard")
    /// A sticky event reached no observer yet, and is kept for those that come later.
    public static let kept: Kind = Kind(description: "kept for later")
    /// An event reached an observer whose owner had been freed.
    public static let ownerFreed: Kind = Kind(description: "owner freed")
    /// An event was dropped to end a runaway cycle.
    public static let dropped: Kind = Kind(description: "dropped: runaway cycle")
    /// A delegate was told something.
    public static let told: Kind = Kind(description: "told")
    /// A delegate was asked a question.
    public static let asked: Kind = Kind(description: "asked")
    /// A delegate or the answerer of a request answered, or threw.
    public static let answered: Kind = Kind(description: "answered")
    /// There was no delegate to tell or ask.
    public static let noDelegate: Kind = Kind(description: "no delegate")
    /// A request got no reply in time.
    public static let timedOut: Kind = Kind(description: "timed out")
    /// A live value changed. Its observers follow, as those of a posted event do.
    public static let changed: Kind = Kind(description: "changed")
    /// A step of the receiver's pipeline let the value go no further.
    public static let discarded: Kind = Kind(description: "discarded")
    /// A step of a pipeline passed on a value that it had held back. Its cause brought the value.
    public static let released: Kind = Kind(description: "released")
    /// The receiver's async handler, or a delegate that was told something, threw an error.
    public static let failed: Kind = Kind(description: "failed")
  }
}
