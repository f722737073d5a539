import Foundation
import ShopbellSimulator

/// An app that a test makes anew, in the test's own process, for each launch.
final class InProcessInstallation: AppInstallation {
  private let factory: AppFactory
  private let patience: Duration
  private var disk = SimulatedDisk.Contents()

  init(factory: AppFactory, patience: Duration) {
    self.factory = factory
    self.patience = patience
  }

  func launch(in setting: LaunchSetting) async throws -> any LaunchedApp {
    let launch = AppLaunch(
      backend: setting.backend, disk: SimulatedDisk(contents: disk, process: setting.process),
      user: setting.user, device: setting.device)
    return try await InProcessApp(factory, launch: launch, patience: patience)
  }

  func uninstall() { disk = SimulatedDisk.Contents() }

  /// The types of the objects that the drivers of two unrelated launches both hold.
  func typesSharedByLaunches(in makeStore: () throws -> StoreSimulator) async throws -> [String] {
    var objects: [[AnyObject]] = []
    for _ in 1...2 {
      uninstall()
      let app = try await launch(in: LaunchSetting(untroubledIn: makeStore()))
      let fields = (app as? InProcessApp)?.driver.map {
        Mirror(reflecting: $0).children.map(\.value)
      }
      objects.append(fields?.filter { type(of: $0) is AnyClass }.map { $0 as AnyObject } ?? [])
      try await app.close()
    }
    return objects[0].filter { first in objects[1].contains { $0 === first } }
      .map { "\(type(of: $0))" }
  }
}

/// How to start an app in this process.
package struct AppFactory: Sendable {
  let makeDriver: @Sendable (AppLaunch) async throws -> any AppDriver
  package var makeHost: (@Sendable (AppLaunch) async throws -> any AppHost)?
}

private struct InProcessApp: LaunchedApp {
  private static let firstNap: Duration = .microseconds(200)

  private let process: AppProcess
  private let patience: Duration
  private let host: (any AppHost)?
  /// Nil if the app crashed, or gave up on its storage, before it had started.
  private(set) var driver: (any AppDriver)?

  init(_ factory: AppFactory, launch: AppLaunch, patience: Duration) async throws {
    process = launch.disk.process
    self.patience = patience
    host = try await factory.makeHost?(launch)
    do {
      driver = try await hosted { try await factory.makeDriver(launch) }
    } catch {
      guard process.isSound else {
        process.end()
        return
      }
      try await close()
      throw error
    }
  }

  func use(_ gesture: Gesture) async -> String? {
    await use { driver in
      switch gesture {
      case .buy(let id, _): try await driver.buy(id)
      case .restore: try await driver.restore()
      case .comeBack: await driver.enterForeground()
      case .signIn(let user): try await (driver as? any SignInDriver)?.signIn(user)
      case .leave, .openSheet, .confirmSheet: break
      }
    }
  }

  func granted() async throws -> Granted? {
    guard let driver, process.isSound else { return nil }
    do {
      let granted = try await hosted { try await driver.granted() }
      return process.isSound ? granted : nil
    } catch {
      if process.isSound { throw error }
      return nil
    }
  }

  func showsIntroOffer(for productId: String) -> Bool? { nil }

  func settle() async throws {
    try await host?.settle()
    _ = await use { await $0.settle() }
    try await host?.settle()
  }

  /// The app's own tasks, which nothing can await, get real time, in naps that double.
  func waitLonger(attempt: Int) async throws -> Bool {
    let nap = Self.firstNap * (1 << min(attempt, 40))
    let waited = nap - Self.firstNap
    guard waited < patience else { return false }
    try await Task.sleep(for: min(nap, patience - waited))
    return true
  }

  func host(_ body: @Sendable () throws -> Void) async throws { try await hosted { try body() } }

  func close() async throws {
    process.end()
    try await host?.close()
  }

  private func use(_ body: @Sendable (any AppDriver) async throws -> Void) async -> String? {
    guard let driver else { return nil }
    do { try await hosted { try await body(driver) } } catch { return "\(error)" }
    return nil
  }

  private func hosted<Value: Sendable>(_ body: @Sendable () async throws -> Value) async throws
    -> Value
  {
    guard let host else { return try await body() }
    return try await host.run(body)
  }
}
