// What a two-way bridge needs: the sender of each event, and a post that does not come back to it.
extension EventCenter {
  package func observeWithSender<E: Event>(
    _ type: E.Type, named name: String, file: StaticString, line: UInt,
    handler: @escaping @Sendable (E, _ sender: AnyObject?) -> Void
  ) -> EventToken {
    let terms = ObservationTerms(nil, 0, false, name, file, line)
    let managed = ManagedHandler<E>(terms, body: handler)
    return register(managed, for: Channel(type, from: nil), terms)
  }

  package func post<E: Event>(
    _ event: E, from sender: AnyObject?, skipping token: EventToken?, file: StaticString, line: UInt
  ) {
    let envelope = Envelope(
      channel: Channel(E.self, from: sender), sender: sender, site: CallSite(file, line),
      excluded: token?.observer)
    submit(event, in: envelope)
  }
}
