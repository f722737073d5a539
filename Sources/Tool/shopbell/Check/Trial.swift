import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

/// One sequence of steps, played on a wiped store, for users whom the backend has never met.
///
/// It adds the steps that an app and the store take unasked: new users, submissions, and the waits
/// for retries. They go on record like any other, so the scenario of a fault is complete.
struct Trial {
  /// The backend met something that it has declared it does not handle.
  private struct Skipped: Error {}

  /// A backend that refuses every notification gets a new one with each renewal.
  private static let waitLimit: Int = 40

  private let check: BackendCheck
  private var apps: UserApps
  private var played: [StoreAction] = []
  private var topics: Set<Topic> = []
  private var backlog = Backlog()
  private var isAPIFailing = false
  /// The most notifications that one step has caused.
  private var largestBurst = 1
  /// The access that the backend was last seen to give rightly, and when.
  private var lastAgreed: (access: [String: Set<String>], date: Date)?
  /// Why the latest step that was asked for could not be played.
  private(set) var refusal: String?

  private var server: StoreServer { check.server }
  private var store: StoreSimulator { check.server.simulator }
  private var judge: GrantsJudge {
    GrantsJudge(store: store, routes: check.routes, users: apps.users)
  }

  var hasDeliveredAny: Bool { backlog.hasDeliveredAny }
  var lastSubmissionReply: BackendRoutes.Reply? { apps.lastReply }

  init(_ check: BackendCheck) {
    self.check = check
    apps = UserApps(store: check.server.simulator, routes: check.routes)
  }

  /// Plays the steps that `next` gives, up to the first broken rule.
  mutating func play(_ next: (Trial) throws -> StoreAction?) async throws -> SequenceOutcome {
    try await wipeStore()
    let earlierFailedCalls = server.failedCallCount
    var failure: Counterexample?
    do {
      while let step = try next(self) {
        if !TrialStep(step).isSubmission { try await submitWhatIsOwed() }
        refusal = try await take(step)
      }
      try await settle()
    } catch let violation as Violation {
      failure = Counterexample(steps: played, violation: try await explained(violation))
      try await check.patience.letQueueDrain(jobs: largestBurst)
    } catch is Skipped {
      try await check.patience.letQueueDrain(jobs: largestBurst)
    }
    if server.failedCallCount > earlierFailedCalls { topics.insert(.failingAPI) }
    return SequenceOutcome(
      failure: failure, topics: topics.filter { check.terms.obstacle(to: $0) == nil },
      notifications: Set(backlog.types).union(played.map(TrialStep.init).compactMap(\.notifiedType))
        .subtracting(check.terms.skippedTypes))
  }

  // MARK: Playing

  private func wipeStore() async throws {
    let lastYear = Calendar.utc.dateInterval(of: .year, for: store.now)
    try await server.run(StoreAction.wipe().description)
    // The fixed cases are timed for a start on 1 January.
    guard check.keepsTimeMovingForward, let newYear = lastYear?.end else { return }
    try await server.run(StoreAction.start(at: newYear).description)
  }

  private mutating func submitWhatIsOwed() async throws {
    while let step = apps.nextSubmission(
      retries: !isAPIFailing, waitsWithConsumables: backlog.isHolding)
    {
      try await take(step)
    }
  }

  /// Brings on all that is still owed to the backend.
  private mutating func settle() async throws {
    for _ in 0..<Self.waitLimit {
      try await submitWhatIsOwed()
      guard let wait = isAPIFailing ? .normalAPI : backlog.wait else { break }
      try await take(wait)
    }
    // A queue may yet do harm with something that should have changed nothing.
    if try await check.patience.letQueueDrain(jobs: largestBurst) { try await judgeGrants() }
  }

  /// Plays a step and judges the backend, or returns why the step is impossible.
  @discardableResult
  private mutating func take(_ step: StoreAction) async throws -> String? {
    for name in TrialStep(step).users where !apps.knows(name) && step != .backend(.newUser(name)) {
      if check.terms.takesNewUsers { try await take(.backend(.newUser(name))) }
      _ = apps.token(of: name)
    }
    do {
      try await perform(step)
    } catch let error as ScenarioError where error.refusal != nil {
      return error.problems[0].reason
    } catch let error as ActionError {
      return error.reason
    }
    played.append(step)
    try takeStock(after: step)
    try await judgeGrants()
    return nil
  }

  private mutating func perform(_ step: StoreAction) async throws {
    if case .backend(let action) = step.kind { return try await perform(action) }
    if case .server(.api(let fault, _)) = step.kind {
      // What is queued should meet the API as it was when it arrived.
      try await check.patience.letQueueDrain(jobs: largestBurst)
      isAPIFailing = fault != nil
    }
    let own = TrialStep(step).withToken(finishes: !check.terms.takesSubmissions) {
      apps.token(of: $0)
    }
    try await server.run(own.description)
  }

  private mutating func perform(_ action: BackendAction) async throws {
    let (server, routes, forger) = (check.server, check.routes, check.forger)
    switch action {
    case .newUser(let name):
      guard !apps.knows(name) else { throw ActionError(.notApplicable, "\(name) is not new") }
      try await routes.addUser(apps.token(of: name))
    case .submit(let customer, let id, let user, let manner):
      async let release: Void =
        manner == .atOnce ? server.run(StoreAction.normalWebhooks.description) : ()
      try await apps.submit(id, of: customer, as: user, manner: manner, inOutage: isAPIFailing)
      try await release
    case .forge(let flaw, .submit, let customer, let id):
      let forged = try forger.submission(of: id, by: apps.token(of: customer), flaw: flaw)
      if let forged { _ = await routes.post(forged) }
    case .forge(let flaw, let claim, let customer, let id):
      let forged =
        switch claim {
        case .refund: try forger.refund(after: news(of: id, about: customer), flaw: flaw)
        case .theft:
          try forger.theft(
            of: news(of: id, about: customer), by: apps.token(of: BackendAction.thief), flaw: flaw)
        default: try forger.purchase(of: id, by: apps.token(of: customer), flaw: flaw)
        }
      _ = await routes.post(notification: forged, at: store.now)
    case .notify(let name, let customer):
      let type = NotificationType(rawValue: name)
      guard !check.terms.skippedTypes.contains(type) else { throw Skipped() }
      let jws = forger.notification(
        of: type, repeating: try server.notifications(about: customer).last)
      let reply = await routes.post(notification: jws, at: store.now)
      guard !reply.isAccepted else { return }
      played.append(.backend(action))
      throw Violation(
        .notificationsAccepted, "\(type) failed (\(reply))",
        situation: "it is a type that the store seldom or never sends")
    }
  }

  private func news(of productId: String, about customer: String) throws -> ServerNotification {
    let found = try server.notifications(about: customer).last {
      $0.data?.signedTransactionInfo?.unverifiedPayload.productId == productId
    }
    guard let found else { throw ActionError(.notFound, "\(customer) has not bought \(productId)") }
    return found
  }

  private mutating func takeStock(after step: StoreAction) throws {
    if check.terms.takesSubmissions { try apps.collectPurchases() }
    let earlier = exchange(&backlog, with: try server.backlog())
    largestBurst = max(largestBurst, backlog.types.count - earlier.types.count)
    topics.formUnion(Topic.exercisedInBackend(by: step).filter { !Topic.prepared.contains($0) })
    for user in apps.users { topics.formUnion(Topic.seen(in: try store.account(of: user.name))) }
    guard topics.isDisjoint(with: check.terms.skippedTopics),
      check.terms.skippedTypes.isDisjoint(with: backlog.types)
    else { throw Skipped() }
  }

  // MARK: Judging

  /// A backend is judged in full only on what it has been told, so not while anything is owed to it.
  private mutating func judgeGrants() async throws {
    // A grants URL may call the API too.
    guard !isAPIFailing else { return }
    if let loss = backlog.loss {
      var violation = Violation(
        .notificationsAccepted, loss.detail, situation: "it is a \(loss.type) notification")
      violation.isSlowToShow = loss.hasTimedOut
      throw violation
    }
    let (judge, isTold) = (self.judge, backlog.wait == nil && !apps.owesSubmission)
    // Failing to reach the API is no reason to take away what is still paid for.
    let kept = played.last == .normalAPI && lastAgreed?.date == store.now ? lastAgreed?.access : nil
    guard isTold || kept != nil else { return }
    let found = try await check.patience.lastingViolation {
      try await judge.violation(keeping: isTold ? nil : kept)
    }
    if let found { throw found }
    if isTold { lastAgreed = (try judge.owedAccess(), store.now) }
  }

  private func explained(_ violation: Violation) async throws -> Violation {
    if violation.rule != .notificationsAccepted,
      let flaw = played.map(TrialStep.init).compactMap(\.flaw).last
    {
      var forged = Violation(.nothingForgedBelieved, violation.detail, situation: flaw.situation)
      if flaw == .otherEnvironment {
        forged.hint =
          "If it takes both on purpose, as for App Review, give --skip other-environment."
      }
      return forged
    }
    var explained = violation
    if try await judge.suggestsOwnClock(violation) {
      explained.hint =
        "The backend seems to read its own clock. Compare dates with the grants URL's now."
    } else if let reply = apps.lastReply, !reply.isAccepted {
      explained.hint = "The last submission got this: \(reply)."
    } else if check.patience.usualLag != nil {
      explained.hint = "If its queue can be slower still, raise --patience."
    } else {
      explained.hint = try judge.dates(behind: violation)
    }
    return explained
  }
}

extension Calendar {
  fileprivate static var utc: Calendar {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
  }
}
