extension EventCenter {
  /// The events of a type, as the start of a pipeline. Each ending gets those that are posted from
  /// then on, after the sticky one if there is one.
  public func events<E: Event>(of type: E.Type, from sender: AnyObject? = nil) -> Pipeline<E> {
    Pipeline(observing: self, from: sender) { Channel(E.self, from: $0) }
  }

  /// The main-actor events of a type that is also `Sendable`, as the start of a pipeline.
  public func events<E: MainActorEvent & Sendable>(
    of type: E.Type, from sender: AnyObject? = nil
  ) -> Pipeline<E> {
    Pipeline(observing: self, from: sender) { Channel(mainActor: E.self, from: $0) }
  }

  /// The events that adopt a protocol or descend from a class, as the start of a pipeline.
  public func events<Family>(family: Family.Type, from sender: AnyObject? = nil) -> Pipeline<Family>
  {
    Pipeline(observingFamilyIn: self, from: sender)
  }
}
