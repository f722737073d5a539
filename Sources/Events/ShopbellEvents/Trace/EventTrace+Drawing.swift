// How an entry is drawn. All the diagrams ask here, so that they tell the same story.
extension EventTrace.Entry {
  package enum Shape: String {
    /// An arrow from the sender to the receiver.
    case call
    /// A broken arrow back.
    case reply
    /// An arrow that ends in a cross.
    case lost
    /// Words beside the receiver, or beside the sender if there is no receiver.
    case note
  }

  /// What a reader who is looking for a fault wants to find.
  package enum Tone: String {
    case error
    /// Something went no further.
    case loss
  }

  /// The start of a delivery is not drawn, because the entries that follow it tell where it went.
  package var isDrawn: Bool { kind != .posted }

  package var shape: Shape {
    switch kind {
    case .received, .told, .asked: .call
    case .answered: .reply
    case .ownerFreed: .lost
    default: .note
    }
  }

  package var tone: Tone? {
    switch kind {
    case .failed, .timedOut, .dropped: .error
    case .unheard, .ownerFreed, .noDelegate, .discarded: .loss
    default: isThrown ? .error : nil
    }
  }

  /// The number and the name of the event or call.
  package var heading: String {
    let isQuestion = kind == .asked || (kind == .noDelegate && answer != nil)
    return "\(number). \(label)\(isQuestion ? "?" : "")"
  }

  /// The heading, and the cause if there is one.
  package var title: String { heading + (cause.map { " (caused by \($0))" } ?? "") }

  /// What to say about a step that is not a plain call.
  package var remark: String? {
    switch kind {
    case .noDelegate: kind.description + (answer.map { ", so \($0)" } ?? "")
    case .discarded, .released: "\(kind) by \(step ?? "a step")"
    case .changed: kind.description + (briefPayload.map { " to \($0)" } ?? "")
    case .failed: "threw \(answer ?? "an error")"
    default: shape == .call || shape == .reply ? nil : kind.description
    }
  }

  package var participants: [String] { [sender] + (receiver.map { [$0] } ?? []) }

  /// The payload, if it fits beside an arrow.
  private var briefPayload: String? {
    payload.flatMap { $0.count <= 40 && !$0.contains("\n") ? $0 : nil }
  }
}
