import Synchronization

/// An event or a delegate call that a trace is following.
@usableFromInline
final class TracedMessage: Sendable {
  /// A handler that is running because of a message.
  struct Call {
    let message: TracedMessage
    let receiver: String
    let site: CallSite
  }

  let trace: EventTrace
  let number: Int
  let label: String
  let payload: String?
  private let sender: String
  private let site: CallSite
  private let cause: Int?
  private let isHeard = Atomic(false)

  init(
    trace: EventTrace, number: Int, label: String, sender: String, site: CallSite, cause: Int?,
    payload: String? = nil
  ) {
    self.trace = trace
    self.number = number
    self.label = label
    self.payload = payload
    self.sender = sender
    self.site = site
    self.cause = cause
  }

  func record(
    _ kind: EventTrace.Kind, receiver: String? = nil, at receiverSite: CallSite? = nil,
    answer: String? = nil, step: String? = nil, isThrown: Bool = false
  ) {
    trace.append(
      EventTrace.Entry(
        kind: kind, number: number, cause: cause, label: label, sender: sender, site: site,
        receiver: receiver, receiverSite: receiverSite, answer: answer, step: step,
        payload: payload, isThrown: isThrown))
  }

  /// Records how a question ended. An error is given by its type, since its text may be anything.
  func record(_ outcome: Result<some Any, any Error>, from receiver: String, at site: CallSite?) {
    switch outcome {
    case .success(let answer):
      record(.answered, receiver: receiver, at: site, answer: traceText(ofAnswer: answer))
    case .failure(let error):
      let answer = "threw \(typeName(of: error))"
      record(.answered, receiver: receiver, at: site, answer: answer, isThrown: true)
    }
  }

  func record(_ kind: EventTrace.Kind, by observer: Observer, named name: String?) {
    record(kind, receiver: name ?? observer.site.participant, at: observer.site)
  }

  /// Records that a handler is about to run, and makes this the cause of whatever it sends.
  func recordCall(of observer: Observer, named name: String?, in frame: Frame) {
    markHeard()
    record(.received, by: observer, named: name)
    frame.notes.tracedCall = Call(
      message: self, receiver: name ?? observer.site.participant, site: observer.site)
  }

  func markHeard() { isHeard.store(true, ordering: .relaxed) }

  func recordIfUnheard(isKept: Bool = false) {
    if !isHeard.load(ordering: .relaxed) { record(isKept ? .kept : .unheard) }
  }
}
