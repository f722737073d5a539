import StandInCombine
import StandInNetwork
import StandInOSLog
import StandInSwiftUI
import StandInWidgetKit
import Testing

struct SystemTests {
  @Test func logLinesGoToStandardErrorWithoutPrivateValues() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardErrorContent]) {
      let logger = Logger(subsystem: "app", category: "store")
      logger.error("\("pro", privacy: .public) for \("ann", privacy: .private)")
      logger.info("\(0.5, format: .fixed(precision: 2))")
      Logger(.disabled).fault("unseen")
      os_log("%{public}@ %{private}@ %ld %.1f%%", type: .debug, "a", "b", 3, 1.26)
    }
    let lines = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(
      lines == """
        [store] error: pro for <private>
        [store] info: 0.50
        debug: a <private> 3 1.3%

        """)
  }

  @Test func copiesOfALockShareItsState() {
    let lock = OSAllocatedUnfairLock(initialState: 0)
    DispatchQueue.concurrentPerform(iterations: 1000) { [lock] _ in lock.withLock { $0 += 1 } }
    #expect(lock.withLock { $0 } == 1000)
  }

  @Test func textIsFilledIn() {
    #expect(String(localized: "\(3) for \(1.5, specifier: "%.2f")", comment: "") == "3 for 1.50")
    #expect(String(localized: "key", defaultValue: "Buy") == "Buy")
    #expect(String(format: "%@ %d", NSNumber(value: 7), 2) == "7 2")
  }

  @Test func periodsAreWrittenOut() {
    let formatter = DateComponentsFormatter()
    formatter.unitsStyle = .full
    #expect(formatter.string(from: DateComponents(year: 1, month: 2, day: 0)) == "1 year, 2 months")
    formatter.allowedUnits = [.weekOfMonth]
    #expect(formatter.string(from: DateComponents(day: 14)) == "2 weeks")
  }

  @Test @MainActor func theLifeCycleIsPostedUnderApplesNames() {
    let names = [
      UIApplication.willResignActiveNotification, UIApplication.didEnterBackgroundNotification,
      UIApplication.willEnterForegroundNotification, UIApplication.didBecomeActiveNotification,
    ]
    var seen: [String] = []
    let token = Publishers.MergeMany(names.map { NotificationCenter.default.publisher(for: $0) })
      .sink { seen.append("\($0.name.rawValue) \(EnvironmentValues().scenePhase)") }
    AppLifeCycle.enterBackground()
    AppLifeCycle.enterForeground()
    token.cancel()
    #expect(
      seen == [
        "UIApplicationWillResignActiveNotification active",
        "UIApplicationDidEnterBackgroundNotification background",
        "UIApplicationWillEnterForegroundNotification background",
        "UIApplicationDidBecomeActiveNotification active",
      ])
  }

  @Test @MainActor func theUsualSearchFindsASceneAndItsWindow() {
    let scene = UIApplication.shared.connectedScenes.first {
      $0.activationState == .foregroundActive
    }
    #expect((scene as? UIWindowScene)?.windows.first(where: \.isKeyWindow)?.windowScene === scene)
    #expect(scene != nil)
  }

  @Test @MainActor func requestsToTheSystemAreKeptForADriver() throws {
    let (app, url) = (UIApplication.shared, try #require(URL(string: "app-settings:")))
    let tasks = [app.beginBackgroundTask(), app.beginBackgroundTask(withName: "finish")]
    app.endBackgroundTask(tasks[0])
    #expect(app.backgroundTasks == [tasks[1]] && !tasks.contains(.invalid))
    EnvironmentValues().openURL(url)
    #expect(app.openedURLs == [url])
    #expect(NSWorkspace.shared.open(url) && NSWorkspace.shared.openedURLs == [url])
    WidgetCenter.shared.reloadTimelines(ofKind: "pro")
    WidgetCenter.shared.reloadAllTimelines()
    #expect(WidgetCenter.shared.reloadedKinds == ["pro", nil])
  }

  @Test func aPathMonitorReportsOnceStarted() async {
    let monitor = NWPathMonitor()
    let status = await withCheckedContinuation { continuation in
      monitor.pathUpdateHandler = { continuation.resume(returning: $0.status) }
      monitor.start(queue: .global())
    }
    #expect(status == .satisfied)
  }
}
