import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellSimulator
import ShopbellStore
import Synchronization
import TextKit

/// Plays a scenario and prints as it goes, so that a long run needs no more memory than a short.
final class ScenarioPlayer: Sendable {
  private let store: StoreSimulator
  private let call: Invocation
  private let lastProgress = Mutex(ContinuousClock.now)

  init(store: StoreSimulator, call: Invocation) {
    self.store = store
    self.call = call
  }

  func play(_ scenario: Scenario) throws {
    let printsJSON = call.has("json")
    let tokens = [
      printsJSON
        ? store.center.observe(IssuedNotification.self) { [call] in try? call.output.jsonLine($0) }
        : store.center.observe(TimelineEntry.self) { [call] in call.output.line($0.row) },
      store.center.observe(ClockMoved.self) { [self] moved in
        showProgress("at \(moved.now.iso8601Text), on the way to \(moved.destination.iso8601Text)")
      },
    ]
    defer {
      try? store.perform(.stopClock)
      for token in tokens { token.cancelAndWait() }
      call.errors.clearProgress()
    }
    if !printsJSON { call.output.line(TimelineEntry.header) }
    for step in scenario.steps {
      try warnOfStranger(in: step)
      try step.namingLine { try store.perform(step.action) }
      if !printsJSON, step.action.kind.isExpectation {
        call.output.line(TimelineEntry.row(passed: step.action))
      }
      showProgress("line \(step.line) of \(scenario.steps.last?.line ?? 0)")
    }
  }

  /// A mistyped name lacks everything, so a check on it could pass for the wrong reason.
  private func warnOfStranger(in step: Scenario.Step) throws {
    guard case .expect(let name, _) = step.action.kind,
      try store.transact({ $0.customers.find(name) == nil }),
      let likely = nearest(to: name, in: try store.customers())
    else { return }
    call.warn("line \(step.line): \(name.quoted) has done nothing; did you mean \(likely.quoted)?")
  }

  /// A timeline that scrolls past on the terminal is its own sign of progress.
  private func showProgress(_ status: @autoclosure () -> String) {
    guard call.errors.isTerminal, !call.output.isTerminal else { return }
    let isDue = lastProgress.withLock { last in
      guard last.duration(to: .now) > .milliseconds(200) else { return false }
      last = .now
      return true
    }
    if isDue { call.errors.showProgress(status()) }
  }
}
