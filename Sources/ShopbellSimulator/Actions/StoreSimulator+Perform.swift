import Foundation
import ShopbellEvents
import ShopbellStore

extension StoreSimulator {
  /// Performs actions in order.
  ///
  /// - Throws: ``ActionError`` for the first impossible action, which changes nothing and leaves
  ///   the earlier ones standing; or the ledger's own error.
  public func perform(_ actions: StoreAction...) throws {
    try perform(actions)
  }

  /// Performs a list of actions in order, and stops at the first impossible one.
  public func perform(_ actions: [StoreAction]) throws {
    for action in actions {
      do {
        try apply(action.effect)
      } catch let error as PaymentError {
        throw ActionError(error)
      }
    }
  }

  private func apply(_ effect: StoreAction.Effect) throws {
    switch effect {
    case .rule(let rule): try transact(rule)
    case .advance(let findDestination): try advance(findDestination)
    case .stopClock: motor.stop()
    case .runClock(let monthLength):
      let length = monthLength ?? catalog.settings.monthLength
      guard length ?? .seconds(1) >= .milliseconds(10) else {
        throw ActionError(.invalidArgument, "a month must last at least 10 milliseconds")
      }
      motor.start(monthLength: length) { [weak self] seconds in
        (try? self?.perform(.advance(by: .seconds(seconds)))) != nil
      }
    }
  }

  /// Goes in stretches, each committed and announced before the next, so that memory stays flat.
  private func advance(_ findDestination: (StoreState) throws -> StoreState.Destination) throws {
    var known: StoreState.Destination?
    var hasArrived = false
    while !hasArrived {
      let progress = try commit { state in
        let destination = try known ?? findDestination(state)
        known = destination
        hasArrived = state.advance(to: destination, limit: stretchLength)
        return ClockMoved(now: state.now, destination: destination.date)
      }
      center.post(progress, from: self)
    }
  }
}
