import Analytics
import Crashes
import StoreKit
import SwiftUI
import os.log

import class Analytics.Event

#if canImport(Adverts)
  import Adverts
#endif

/// Each piece of code that only Xcode would compile adds a digit to `heard` when it runs.
@MainActor @objcMembers class Shop: NSObject {
  static let bell: Notification.Name = Notification.Name("bell")

  @objc private(set) var heard: Int = 0
  // A brace in a comment ends nothing: }
  let words: [String] = ["os(iOS) @objc", #"struct A: View { \(#selector(b)) "}"#]

  func start() {
    #if os(iOS) && !canImport(Analytics) && !os(Linux)
      hear(words.joined().count == 48 ? 1 : 9)
    #endif
    let center = NotificationCenter.default
    center.addObserver(self, selector: #selector(rang(_:)), name: Self.bell, object: nil)
    center.post(name: Self.bell, object: nil, userInfo: ["digit": 2])
    center.removeObserver(self)
    center.post(name: Self.bell, object: nil, userInfo: ["digit": 9])

    Timer.scheduledTimer(
      timeInterval: 3600, target: self, selector: #selector(Shop.fired), userInfo: 3,
      repeats: false)
    perform(#selector(self.finish), with: nil, afterDelay: 7200)
    perform(#selector(hear(_:)), with: 9, afterDelay: 60)
    NSObject.cancelPreviousPerformRequests(withTarget: self, selector: #selector(hear), object: 9)
  }

  override func copy() -> Any { self }

  @ViewBuilder var badge: some View { Text("\(words.map { "{\($0)" }.count)") }

  @objc private func hear(_ digit: Int) { heard = heard * 10 + digit }
  @objc private func rang(_ note: NSNotification) { hear(note.userInfo?["digit"] as? Int ?? 9) }
  @objc private func fired(timer: Timer) { hear(timer.userInfo as? Int ?? 9) }
  @objc private func finish() { hear(4) }
}

@available(iOS 17, *)
private struct Paywall<Footer: View>: View {
  var body: some View { Text("}") }
}

extension Shop.Banner: View {}

extension Paywall {
  func close() { dismiss() }
}

#Preview("Paywall") {
  Paywall()
}

extension SKPayment {
  open override var debugDescription: String { productIdentifier }
}

extension Shop {
  func line(_ number: Int = #line) -> Int { number }
  var lastLine: Int { line() }
}
