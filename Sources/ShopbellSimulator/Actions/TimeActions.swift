import Foundation
import ShopbellStore

extension StoreAction {
  /// Sets the clock, before anything has been bought.
  public static func start(at date: Date) -> StoreAction {
    StoreAction("start", date.iso8601Text) { try $0.start(at: date) }
  }

  /// Moves the clock by at most 100 years, and runs all that falls due, the new time included.
  public static func advance(by span: TimeSpan) -> StoreAction {
    StoreAction(["advance"] + span.words, effect: .advance { try $0.destination(after: span) })
  }

  /// Moves the clock forward to a date, and runs all that falls due.
  public static func advance(to date: Date) -> StoreAction {
    StoreAction(
      ["advance-to", date.iso8601Text], effect: .advance { try $0.destination(at: date) })
  }

  /// Lets the clock run by itself, so that 30 simulated days take `monthLength`.
  /// With nil it runs at the catalog's time rate, or failing that in real time.
  public static func runClock(monthLength: Duration? = nil) -> StoreAction {
    let words = monthLength.map { ["\($0 / .seconds(1))", "seconds"] } ?? []
    return StoreAction(["run-clock"] + words, effect: .runClock(monthLength: monthLength))
  }

  /// Stops a clock that runs by itself.
  public static let stopClock: StoreAction = StoreAction(["stop-clock"], effect: .stopClock)
}

extension Verb {
  static let time: [Verb] = [
    Verb("start DATE", "Set the clock, before anything is bought") { .start(at: try $0.date()) },
    Verb(
      "advance N UNIT", "Move the clock by seconds, minutes, hours, days, weeks, months or years"
    ) { .advance(by: try $0.span()) },
    Verb("advance-to DATE", "Move the clock to a date") { .advance(to: try $0.date()) },
    Verb("run-clock [N UNIT]", "Let a month pass in this real time, or at the catalog's rate") {
      .runClock(monthLength: $0.wordsLeft == 0 ? nil : try $0.duration())
    },
    Verb("stop-clock", "Stop a running clock") { _ in .stopClock },
  ]
}
