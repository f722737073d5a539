// What a two-way bridge needs: to hear only news, a post that does not come back to it, and a sign
// to slow down.
extension EventCenter {
  /// How many calls of async handlers and of observers on actors are running or waiting.
  package var backlog: Int { mailboxes.pending.backlog }

  /// Observes without the sticky event, which the other side may have had from an earlier bridge.
  package func observeLaterPosts<E: Event>(
    of type: E.Type, priority: Int, named name: String?, file: StaticString, line: UInt,
    handler: @escaping @Sendable (E) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(nil, priority, false, name, file, line)
    let added = registry.add(
      terms.handler(handler), to: Channel(type, from: nil), priority: priority, site: terms.site,
      wantsSticky: false)
    return EventToken(added.observer)
  }

  package func post<E: Event>(
    _ event: E, from sender: AnyObject?, skipping token: EventToken?, file: StaticString, line: UInt
  ) {
    let envelope = Envelope(
      channel: Channel(E.self, from: sender), sender: sender, site: CallSite(file, line),
      excluded: token?.observer)
    dispatcher.submit(event, in: envelope)
  }
}
