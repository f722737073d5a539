// What a two-way bridge needs: a post that does not come back to it, and a sign to slow down.
extension EventCenter {
  /// How many calls of async handlers and of observers on actors are running or waiting.
  package var backlog: Int { mailboxes.pending.backlog }

  package func post<E: Event>(
    _ event: E, from sender: AnyObject?, skipping token: EventToken?, file: StaticString, line: UInt
  ) {
    let envelope = Envelope(
      channel: Channel(E.self, from: sender), sender: sender, site: CallSite(file, line),
      excluded: token?.observer)
    dispatcher.submit(event, in: envelope)
  }
}
