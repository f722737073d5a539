/// What a pipeline or a live value needs of its center. The center itself is held weakly, because
/// its handlers may hold the pipeline.
@usableFromInline
final class CenterLink: Sendable {
  /// Not `weak`, which would make every retain of the center slower from then on.
  private let weakCenter: WeakObject
  let mailboxes: ActorMailboxes
  let failures: FailureReporter

  init(_ center: EventCenter) {
    weakCenter = WeakObject(center)
    mailboxes = center.mailboxes
    failures = center.failures
  }

  var center: EventCenter? { weakCenter.object.map { unsafeDowncast($0, to: EventCenter.self) } }

  @usableFromInline
  var trace: EventTrace? { EventTrace.isAnyAlive ? center?.trace : nil }
}
