import ShopbellTesting
import Testing

private struct Opened: Event, Equatable { let id: Int }
private struct Closed: Event, Equatable {}

private struct LoggedOut: MainActorEvent, Equatable {}

private final class Draft { var title = "Dunes" }
private struct DraftOpened: MainActorEvent { let draft: Draft }

/// Passes only if `body` records an issue with this text, in this file.
private func expectIssue(_ text: String, _ body: () -> Void) {
  withKnownIssue {
    body()
  } matching: {
    $0.comments.first?.rawValue.contains(text) == true && $0.sourceLocation?.fileID == #fileID
  }
}

private func expectIssue(
  _ text: String, isolation: isolated (any Actor)? = #isolation,
  awaiting body: () async throws -> Void
) async throws {
  try await withKnownIssue(isolation: isolation) {
    try await body()
  } matching: {
    $0.comments.first?.rawValue.contains(text) == true && $0.sourceLocation?.fileID == #fileID
  }
}

@Suite struct EventAidsTests {
  let center = EventCenter()

  @Test func aRecorderKeepsEventsInOrderUntilItStops() {
    let recorder = EventRecorder(center)
    center.post(Opened(id: 1))
    center.post(Closed())
    recorder.stop()
    center.post(Opened(id: 2))
    recorder.expect([Opened(id: 1), Closed()])
    recorder.expect(types: [Opened.self, Closed.self])
    #expect(recorder.events(of: Opened.self) == [Opened(id: 1)])
    recorder.removeAll()
    #expect(recorder.events.isEmpty)
  }

  @Test func aWrongSequenceNamesTheFirstDifference() {
    let recorder = EventRecorder(center)
    center.post(Opened(id: 1))
    expectIssue("Event 1: expected Opened(id: 2), but found Opened(id: 1)") {
      recorder.expect([Opened(id: 2)])
    }
    expectIssue("Event 1: expected no more events") { recorder.expect([]) }
    expectIssue("Event 2: expected Closed, but found nothing") {
      recorder.expect(types: [Opened.self, Closed.self])
    }
  }

  @MainActor @Test func mainActorEventsCountInTheirPlace() async throws {
    let recorder = EventRecorder(center)
    center.post(LoggedOut())
    expectIssue("expected no more events, but found LoggedOut()") { recorder.expect([]) }
    center.post(Opened(id: 1))
    recorder.expect([LoggedOut(), Opened(id: 1)])
    expectIssue("Event 1: expected Opened") { recorder.expect([Opened(id: 1), LoggedOut()]) }
    recorder.expect(types: [LoggedOut.self, Opened.self])
    #expect(recorder.events(of: LoggedOut.self) == [LoggedOut()] && recorder.events.count == 1)

    Task { center.post(LoggedOut()) }
    await recorder.expect(eventually: [LoggedOut(), Opened(id: 1), LoggedOut()])
    Task { center.post(DraftOpened(draft: Draft())) }
    #expect(try await recorder.next(DraftOpened.self).draft.title == "Dunes")
  }

  @Test func aSequenceCanBeAwaited() async throws {
    let recorder = EventRecorder(center)
    Task { for id in 1...2 { center.post(Opened(id: id)) } }
    await recorder.expect(eventually: [Opened(id: 1), Opened(id: 2)], timeout: .seconds(600))
    try await expectIssue("Event 3: expected Closed(), but found nothing") {
      await recorder.expect(eventually: [Opened(id: 1), Opened(id: 2), Closed()], timeout: .zero)
    }
  }

  @Test func nextGivesEachEventOnceWhetherItCameBeforeOrAfter() async throws {
    let recorder = EventRecorder(center)
    center.post(Closed())
    center.post(Opened(id: 1))
    Task { for id in 2...4 { center.post(Opened(id: id)) } }
    #expect(try await recorder.next(Opened.self).id == 1)
    #expect(try await recorder.next(Opened.self, timeout: .seconds(600)) { $0.id > 2 }.id == 3)
    #expect(try await recorder.next(Opened.self, timeout: .seconds(Int.max)).id == 4)
    try await recorder.next(Closed.self)
    try await expectIssue("No matching Closed came within 0.0 seconds. Posted:\n  Closed()") {
      try await recorder.next(Closed.self, timeout: .zero)
    }
    recorder.removeAll()
    center.post(Opened(id: 5))
    #expect(try await recorder.next(Opened.self).id == 5)
  }

  @MainActor @Test func neverPostedWaitsForHandlersThatHaveYetToRun() async throws {
    let recorder = EventRecorder(center)
    center.observe(Opened.self, owner: center, on: MainActor.self) { center, _ in
      center.post(LoggedOut())
    }
    center.post(Opened(id: 1))
    try await expectIssue("Expected no LoggedOut") { await recorder.expectNever(LoggedOut.self) }
    await recorder.expectNever(Closed.self)
  }

  @Test func anObserverThatIsLeftIsNamed() {
    let token = center.observe(Opened.self) { _ in }
    expectIssue("EventAidsTests.swift:\(#line - 1)") { center.expectNoObservers() }
    token.cancel()
    _ = EventRecorder(center)
    center.expectNoObservers()
  }
}
