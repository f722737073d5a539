import ShopbellTesting
import Testing

private struct Opened: Event, Equatable { let id: Int }
private struct Closed: Event, Equatable {}

/// Passes only if `body` records an issue with this text, in this file.
private func expectIssue(_ text: String, _ body: () -> Void) {
  withKnownIssue {
    body()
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

  @Test func anObserverThatIsLeftIsNamed() {
    let token = center.observe(Opened.self) { _ in }
    expectIssue("EventAidsTests.swift:\(#line - 1)") { center.expectNoObservers() }
    token.cancel()
    _ = EventRecorder(center)
    center.expectNoObservers()
  }
}
