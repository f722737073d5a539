import ShopbellEvents
import ShopbellFaults
import ShopbellStore

/// Carries StoreKit's calls to the store, which is in the tool.
final class LaunchChannel: DeviceChannel {
  private struct Sheet {
    let purchase: CheckedContinuation<ToLaunch.StoreAnswer, Never>
  }

  private let tool: ToolLink
  private let hasVerified = Locked(false)
  private let finishedEarly = Locked<Set<String>>([])
  private let sheet = Locked<Sheet?>(nil)

  init(tool: ToolLink) { self.tool = tool }

  var isSheetUp: Bool { sheet.withLock { $0 != nil } }

  func closeSheet(with answer: ToLaunch.StoreAnswer) {
    sheet.exchange(nil)?.purchase.resume(returning: answer)
  }

  func connect(
    _ receive: @escaping @Sendable (StoreUpdate) -> Void
  ) throws(PaymentError) -> CancelToken {
    // The first update is due before this returns. Later ones race with whatever else the app does.
    tool.receiveUpdate = receive
    if case .store(.refusal(let error)) = tool.exchange(.connect) { throw error }
    tool.receiveUpdate = { update in Scheduler.shared.add(to: .updates) { receive(update) } }
    return CancelToken { [tool] in tool.receiveUpdate = { _ in } }
  }

  func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply {
    // The first time, the tool learns from this question that the app uses StoreKit 2.
    if case .verificationError = query, hasVerified.exchange(true) {
      return .verificationError(tool.conditions.verificationError)
    }
    return try reply(in: tool.exchange(.ask(query)))
  }

  func send(
    _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws(PaymentError) -> DeviceReply {
    if case .finish(let id) = request, finishedEarly.withLock({ $0.remove(id) }) != nil {
      return .finish
    }
    var answer = tool.exchange(.send(request))
    if case .askWhetherToContinue(let storefront) = answer {
      answer = tool.exchange(.continues(shouldContinue(storefront)))
    }
    guard case .sheetIsUp = answer else {
      // A real store answers from another process, so the caller always suspends.
      await Task.yield()
      return try reply(in: answer)
    }
    return try reply(
      in: .store(await withCheckedContinuation { sheet.exchange(Sheet(purchase: $0)) }))
  }

  func willFinish(transactionId id: String) {
    guard case .store(.reply) = tool.exchange(.send(.finish(transactionId: id))) else { return }
    finishedEarly.withLock { _ = $0.insert(id) }
  }

  private func reply(in answer: ToLaunch.Body) throws(PaymentError) -> DeviceReply {
    switch answer {
    case .store(.reply(let reply)): return reply
    case .store(.refusal(let error)): throw error
    default: throw PaymentError(.system, "the store replied to another request")
    }
  }
}
