import ShopbellEvents

/// One entry of the trace, with what a reader needs to know of those before it.
struct TraceStep {
  enum Kind: String, CaseIterable {
    case event
    case call = "delegate call"
    case value = "live value"
    /// A key or a click.
    case input
  }

  let entry: EventTrace.Entry
  let kind: Kind
  /// Whether the step before is part of another message.
  let startsMessage: Bool
  /// The message that led to this one, unless that is simply the key above it.
  let cause: Int?

  static func steps(of entries: some Sequence<EventTrace.Entry>) -> [TraceStep] {
    var (kinds, steps) = ([Int: Kind](), [TraceStep]())
    for entry in entries where entry.isDrawn {
      let kind = kinds[entry.number] ?? Kind(ofMessageStartingWith: entry)
      if kind == .input, kinds[entry.number] != nil { continue }
      kinds[entry.number] = kind
      steps.append(
        TraceStep(
          entry: entry, kind: kind, startsMessage: steps.last?.entry.number != entry.number,
          cause: entry.cause.flatMap { kinds[$0] == .input ? nil : $0 }))
    }
    return steps
  }

  var label: String {
    if kind == .value, let value = entry.payload { return "\(entry.label) = \(value)" }
    return entry.label + (entry.kind == .asked || entry.kind == .answered ? "?" : "")
  }

  /// The step for a screen reader.
  var sentence: String {
    guard kind != .input else { return "Trace: you pressed \(label)." }
    let (sender, receiver) = (entry.sender, entry.receiver ?? entry.sender)
    let story =
      switch entry.shape {
      case .call: "from \(sender) to \(receiver)"
      case .reply: "\(receiver) answered \(entry.answer ?? "")"
      case .note, .lost: "at \(receiver), \(entry.remark ?? "")"
      }
    let reason = cause.map { ", caused by \($0)" } ?? ""
    return "Trace \(entry.number), \(kind.rawValue) \(label): \(story)\(reason)."
  }
}

extension TraceStep.Kind {
  fileprivate init(ofMessageStartingWith entry: EventTrace.Entry) {
    self =
      switch entry.kind {
      case _ where entry.sender == "\(Session.self)": .input
      case .told, .asked, .answered, .noDelegate: .call
      case .changed, .released: .value
      default: .event
      }
  }
}
