// Pipelines that start from a center. It is told of the ending's owner, so that it lists the
// observer under that name and sweeps it away once the owner is freed.
extension Pipeline {
  init(
    observing center: EventCenter, from sender: AnyObject?,
    channel: @escaping @Sendable (_ sender: AnyObject?) -> Channel
  ) {
    self.init(center, from: sender) { center, terms, owner, send in
      let owned = owner.map { terms.handler(owner: $0) { _, event in send(event) } }
      return center.register(owned ?? terms.handler(send), for: channel(terms.sender), terms)
    }
  }

  init(observingFamilyIn center: EventCenter, from sender: AnyObject?) {
    self.init(center, from: sender) { center, terms, owner, send in
      let family = EventFamily(Output.self)
      let owned = owner.map { FamilyHandler(family, terms, owner: $0) { _, event in send(event) } }
      return center.register(owned ?? FamilyHandler(family, terms, body: send), terms)
    }
  }

  private init(
    _ center: EventCenter, from sender: AnyObject?,
    register:
      @escaping @Sendable (EventCenter, ObservationTerms, _ owner: AnyObject?, @escaping Send) ->
      EventToken
  ) {
    let (link, wanted) = (CenterLink(center), sender.map(Sender.init))
    self.init(center: link) { connection, send in
      let sender = wanted?.object
      guard let center = link.center, wanted == nil || sender != nil else { return }
      let terms = ObservationTerms(
        sender, 0, false, connection.givenName, connection.file, connection.line)
      connection.onCancel(register(center, terms, connection.findOwner(), send).cancel)
    }
  }
}
