import CLaunchHooks
import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellStoreKit

/// One launch of the app: does what the tool commands, and runs the app until it is idle.
@MainActor final class Launch {
  /// How long the app's short sleeps may go on after a gesture, before the next one comes.
  private static let pause: Double = 2
  /// How long one of the driver's methods may take, by the store's clock.
  private static let callLimit: Double = 600

  private(set) static var user: UUID = UUID()

  private let driverType: any AppUnderTest.Type
  private let tool: ToolLink
  private let channel: LaunchChannel
  private var driver: (any AppUnderTest)?
  private var client: StoreKitClient?
  private var isCallOpen = false
  private var result: FromLaunch.Result?

  init(_ driverType: any AppUnderTest.Type, tool: ToolLink) {
    self.driverType = driverType
    self.tool = tool
    channel = LaunchChannel(tool: tool)
  }

  func serve() -> Never {
    Scheduler.shared.whenStuck { [tool] in tool.reportStuck($0) }
    DiskWatch.start(telling: tool)
    RunLoopTimers.start()
    tool.noticeWhatEscapes()
    AppNetwork.start(tool: tool) { [driverType] in try await driverType.respond(to: $0) }
    var command = tool.receive()
    while true {
      let start = Scheduler.shared.now
      Scheduler.shared.restartOrder(seed: tool.conditions.order)
      Scheduler.shared.run(until: start + begin(command))
      Scheduler.shared.run(until: start + Self.callLimit) { !isCallOpen || channel.isSheetUp }
      // These are the calls for which StoreKit on a device raises an exception.
      do { try client?.reportStrayCalls() } catch {
        fatalError("\(error)", file: "StoreKit", line: 0)
      }
      fflush(nil)
      command = tool.exchange(.idle(result.take(), nextTimer: Scheduler.shared.nextTimer))
    }
  }

  /// Returns for how many seconds the app then runs.
  private func begin(_ command: ToLaunch.Body) -> Double {
    switch command {
    case .tellTerms: result = .terms(driverType.terms)
    case .start(let user, let seed):
      Self.user = user
      current_launch_hooks().pointee.random = UInt64(truncatingIfNeeded: seed)
      call { try await self.start() }
    case .use(let gesture): call { try await self.perform(gesture) }
    case .closeSheet(let answer):
      channel.closeSheet(with: answer)
      // With StoreKit 1, buying returned before the sheet came up.
      if !isCallOpen { result = .done }
    case .run(let seconds): return seconds
    case .tellGranted:
      call { .granted(try await self.driver?.granted() ?? Granted()) }
      return 0
    case .tellIntroOffer(let id):
      call { .introOffer(try await self.driver?.showsIntroOffer(for: id) == true) }
      return 0
    default: fatalError("the tool answered a question that was not asked")
    }
    return Self.pause
  }

  private func call(_ body: @escaping @MainActor () async throws -> FromLaunch.Result) {
    isCallOpen = true
    Task {
      do {
        result = try await body()
      } catch {
        result = error is NotOffered ? .notOffered : .threw("\(error)")
      }
      isCallOpen = false
    }
  }

  private func start() async throws -> FromLaunch.Result {
    let folder = LaunchVariable.receiptFolder.value.map { URL(filePath: $0) }
    let client = StoreKitClient(
      channel: channel, center: EventCenter(), receiptFolder: folder, suspendsQueries: true)
    try await StoreKitScope(client: client).open()
    self.client = client
    driver = try await driverType.init()
    AppLifeCycle.finishLaunching()
    return .done
  }

  private func perform(_ gesture: Gesture) async throws -> FromLaunch.Result {
    switch gesture {
    case .buy(let id, 1), .openSheet(let id): try await driver?.buy(id)
    case .buy(let id, let quantity): try await driver?.buy(id, quantity: quantity)
    case .restore: try await driver?.restore()
    case .signIn(let user):
      Self.user = user
      try await driver?.signIn(user)
    case .leave: AppLifeCycle.enterBackground()
    case .comeBack:
      AppLifeCycle.enterForeground()
      try await driver?.enterForeground()
    case .confirmSheet: break
    }
    return .done
  }
}
