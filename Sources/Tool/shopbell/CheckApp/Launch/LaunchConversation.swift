import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore

/// Gives commands to one launch, and meanwhile plays its store, its disk and its network.
///
/// The store calls back into it only while it is waiting for the store, so nothing overlaps.
final class LaunchConversation: @unchecked Sendable {
  private static let questionsPerInstantLimit: Int = 20_000

  let setting: LaunchSetting
  /// Whether the next purchase stops at the payment sheet.
  var holdsNextPurchase: Bool = false
  private(set) var nextTimer: Date?

  private let launcher: LauncherProcess
  private let world: AppWorld
  private let network: AppRequests
  private let recorder: RunRecorder?
  private let channel: SimulatedDeviceChannel
  private let updates = Locked<[StoreUpdate]>([])
  private var connection: CancelToken?
  private var told = (time: Date.distantPast, conditions: ToLaunch.Conditions())
  private var heldPurchase: DeviceRequest?
  private var store: StoreSimulator { setting.device.simulator }

  init(
    _ launcher: LauncherProcess, setting: LaunchSetting, world: AppWorld, network: AppRequests,
    recorder: RunRecorder?
  ) {
    (self.launcher, self.setting, self.world) = (launcher, setting, world)
    (self.network, self.recorder) = (network, recorder)
    channel = SimulatedDeviceChannel(device: setting.device, backend: setting.backend)
  }

  var isSheetUp: Bool { heldPurchase != nil }

  /// Whether the launch has an update to hear of, or a timer that is due.
  var hasNews: Bool {
    setting.process.isAlive
      && (updates.withLock { !$0.isEmpty } || nextTimer ?? .distantFuture <= store.now)
  }

  /// Whether the search has done anything that could make a correct app throw.
  var isTroubled: Bool {
    !setting.process.isSound || setting.process.faults.state.withLock { $0.network != .normal }
      || SimulatedCall.allCases.contains { (try? store.injectedError(for: $0)) != nil }
  }

  /// Runs the launch until it is idle, and returns the result of any call that has ended.
  func command(_ body: ToLaunch.Body) async throws -> FromLaunch.Result? {
    var (next, questions) = (body, 0)
    while setting.process.isAlive {
      let message = try exchange(next)
      questions = message.time == nil ? questions + 1 : 0
      guard questions < Self.questionsPerInstantLimit else {
        throw hang("it calls the store or its server without a pause")
      }
      switch message.body {
      case .idle(let result, let timer):
        nextTimer = timer
        return result
      case .stuck(let how): throw hang(how)
      default: next = await answer(message.body)
      }
    }
    if connection != nil { recorder?.noteCrash() }
    end()
    return nil
  }

  func completeHeldPurchase() async -> ToLaunch.StoreAnswer? {
    guard let request = heldPurchase.take(), setting.process.isAlive else { return nil }
    return await send(request, asksApp: false)
  }

  func end() {
    setting.process.end()
    connection.take()?.cancel()
    launcher.endLaunch()
    nextTimer = nil
  }

  private func exchange(_ body: ToLaunch.Body) throws -> FromLaunch {
    let message: FromLaunch
    do {
      message = try launcher.exchange(addingNews(to: ToLaunch(body)))
    } catch LauncherProcess.Silence.ended(let status) {
      end()
      throw Violation(waitStatus: status, output: launcher.folder.lastOutput())
    } catch LauncherProcess.Silence.spinning {
      throw hang("it computes for seconds on end")
    } catch LauncherProcess.Silence.blocked {
      throw hang("it is blocked, perhaps on a lock")
    }
    if case let lead = Int(message.time?.timeIntervalSince(store.now) ?? 0), lead > 0 {
      try store.perform(.advance(by: .seconds(lead)))
    }
    return message
  }

  private func addingNews(to message: ToLaunch) throws -> ToLaunch {
    let (faults, news) = (setting.process.faults.state.withLock { $0 }, updates.exchange([]))
    let conditions = ToLaunch.Conditions(
      order: faults.order,
      watchesWrites: faults.crash != nil || faults.isStorageFailing || recorder != nil,
      verificationError: try store.injectedError(for: .verification)?.code)
    for update in news { recorder?.note(update) }
    var message = message
    message.updates = news.isEmpty ? nil : news
    message.time = store.now == told.time ? nil : store.now
    message.conditions = conditions == told.conditions ? nil : conditions
    told = (store.now, conditions)
    return message
  }

  private func answer(_ question: FromLaunch.Body) async -> ToLaunch.Body {
    switch question {
    case .connect:
      do {
        connection = try await channel.connect { [updates] new in
          updates.withLock { $0.append(new) }
        }
        return .noted
      } catch {
        return .store(.refusal(error))
      }
    case .ask(let query): return .store(ask(query))
    case .send(let request):
      if case .purchase = request, holdsNextPurchase, heldPurchase == nil {
        heldPurchase = request
        return .sheetIsUp
      }
      return .store(await send(request, asksApp: true))
    case .write(let file, let point, let canFail):
      return .write(isAllowed: allowWrite(to: file, at: point, canFail: canFail))
    case .request(let call):
      world.behavior.withLock { $0.makesRequests = true }
      let (delay, answer) = await network.answer(call)
      recorder?.note(call, answer, delay: delay)
      return .network(delay: delay, answer)
    case .notice(let text):
      world.behavior.withLock { _ = $0.notices.insert(text) }
      return .noted
    case .continues, .idle, .stuck: return .noted
    }
  }

  private func ask(_ query: DeviceQuery) -> ToLaunch.StoreAnswer {
    if case .verificationError = query {
      world.behavior.withLock { $0.verifiesTransactions = true }
    }
    if case .receipt = query { world.behavior.withLock { $0.readsReceipt = true } }
    let answer: ToLaunch.StoreAnswer
    do { answer = .reply(try channel.ask(query)) } catch { answer = .refusal(error) }
    recorder?.note(query, answer)
    return answer
  }

  /// A launch that waits at a held sheet cannot be asked, so there a purchase always goes on.
  private func send(_ request: DeviceRequest, asksApp: Bool) async -> ToLaunch.StoreAnswer {
    let answer: ToLaunch.StoreAnswer
    do {
      let reply = try await channel.send(request) { [self] storefront in
        let said = asksApp ? try? exchange(.askWhetherToContinue(storefront)).body : nil
        return if case .continues(false)? = said { false } else { true }
      }
      answer = .reply(reply)
    } catch {
      answer = .refusal(error)
    }
    recorder?.note(request, setting.process.isAlive ? answer : nil)
    return answer
  }

  private func allowWrite(to file: String, at point: CrashPoint?, canFail: Bool) -> Bool {
    if point == .afterSave { recorder?.noteWrite(to: file, hasFailed: false) }
    do {
      try setting.process.pass(point)
      if canFail { try setting.process.checkStorage() }
      return true
    } catch {
      if setting.process.isAlive { recorder?.noteWrite(to: file, hasFailed: true) }
      return false
    }
  }

  private func hang(_ how: String) -> Violation {
    end()
    var violation = Violation(.noHang, "the app never comes to rest", situation: how)
    violation.isSlowToShow = true
    return violation
  }
}

extension Violation {
  /// The death of a launch that the search did not kill.
  fileprivate init(waitStatus: Int32, output: String) {
    let signal = waitStatus & 0x7f
    let message = output.split(separator: "\n").last { line in
      ["Fatal error", "Precondition failed", "Assertion failed"].contains(where: line.contains)
    }
    let cause =
      signal == 0
      ? "it exited with status \(waitStatus >> 8)"
      : "it died of signal \(signal), \(String(cString: strsignal(signal)).lowercased())"
    // The place tells one trap from another. The rest of the message may hold ids.
    let place = message?.prefixMatch(of: #/(?:.*/)?([^/]+\.swift:\d+):\s/#)
    let detail = message.map { $0[(place?.range.upperBound ?? $0.startIndex)...].prefix(300) }
    self.init(
      .noTrap, detail.map(String.init) ?? cause, situation: place.map { "it traps at \($0.1)" })
  }
}
