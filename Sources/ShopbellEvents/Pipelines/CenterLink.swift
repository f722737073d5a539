/// What a pipeline or a live value needs of its center. The center itself is held weakly, because
/// its handlers may hold the pipeline.
@usableFromInline
final class CenterLink: Sendable {
  private weak let center: EventCenter?
  let mailboxes: ActorMailboxes
  let failures: FailureReporter

  init(_ center: EventCenter) {
    self.center = center
    mailboxes = center.mailboxes
    failures = center.failures
  }

  @usableFromInline
  var trace: EventTrace? { EventTrace.isAnyAlive ? center?.trace : nil }
}
