import Observation

extension LiveValue {
  /// Keeps this value equal to what `read` returns from `@Observable` objects, until the token is
  /// dropped or cancelled.
  ///
  /// ```swift
  /// let token = name.follow { model.name }
  /// ```
  ///
  /// The value is set now. Observation tells of a change before it is made, so each later one is
  /// read on the main actor's next turn, and several may count as one.
  @MainActor
  public func follow(
    file: StaticString = #fileID, line: UInt = #line, _ read: @escaping @MainActor () -> Value
  ) -> EventToken {
    let connection = Connection(nil, file, line)
    let follower = Follower(cell: cell, connection: connection, read: read)
    // Only this holds the follower. If the objects did, they would hold themselves through `read`.
    connection.onCancel { withExtendedLifetime(follower) {} }
    follower.refresh()
    return EventToken(connection, outlivesToken: false)
  }
}

@MainActor
private final class Follower<Value: Sendable> {
  private let cell: LiveCell<Value>
  private let connection: Connection
  private let read: @MainActor () -> Value

  init(cell: LiveCell<Value>, connection: Connection, read: @escaping @MainActor () -> Value) {
    self.cell = cell
    self.connection = connection
    self.read = read
  }

  func refresh() {
    connection.call {
      let value = withObservationTracking(read) { [weak self, mailboxes = cell.center.mailboxes] in
        mailboxes.send(to: MainActor.shared) { [weak self] in
          MainActor.assumeIsolated { self?.refresh() }
        }
      }
      cell.update(file: connection.file, line: connection.line) { $0 = value }
    }
  }
}
