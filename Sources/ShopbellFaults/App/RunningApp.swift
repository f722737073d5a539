import Foundation
import ShopbellSimulator

/// How to start the app under test.
package struct AppRecipe: Sendable {
  let hasUsers: Bool
  let makeDriver: @Sendable (AppLaunch) async throws -> any AppDriver
  var features: Features = Features()
  /// Where the clock starts, if not where a simulator's does.
  package var start: Date?
  package var makeHost: (@Sendable (AppLaunch) async throws -> any AppHost)?
}

/// One launch of the app under test, with all that stands around it.
struct RunningApp {
  let process: AppProcess
  let backend: FaultyBackend
  private let host: (any AppHost)?
  /// Nil if the app crashed, or gave up on its storage, before it had started.
  private var driver: (any AppDriver)?

  init(
    _ recipe: AppRecipe, device: SimulatedDevice, disk: SimulatedDisk.Contents,
    faults: DeviceFaults,
    user: UUID
  ) async throws {
    process = AppProcess(faults: faults)
    backend = FaultyBackend(device: device, process: process)
    let launch = AppLaunch(
      backend: backend, disk: SimulatedDisk(contents: disk, process: process), user: user,
      device: device)
    host = try await recipe.makeHost?(launch)
    do {
      driver = try await hosted { try await recipe.makeDriver(launch) }
    } catch {
      guard process.isAlive && !process.hasLostWrite else {
        process.end()
        return
      }
      try await close()
      throw error
    }
  }

  /// Uses the app as its user would, to whom an error is only an alert.
  @discardableResult
  func use(_ body: @Sendable (any AppDriver) async throws -> Void) async -> (any Error)? {
    guard let driver else { return nil }
    do { try await hosted { try await body(driver) } } catch { return error }
    return nil
  }

  /// What the app has granted, or nil if it is in no state to say.
  func granted() async throws -> Granted? {
    guard let driver, isSound else { return nil }
    do {
      let granted = try await hosted { try await driver.granted() }
      return isSound ? granted : nil
    } catch {
      if isSound { throw error }
      return nil
    }
  }

  /// An app that could not save is excused until its next launch.
  var isSound: Bool { process.isAlive && !process.hasLostWrite }

  func settle() async throws {
    try await host?.settle()
    await use { await $0.settle() }
    try await host?.settle()
  }

  func close() async throws {
    process.end()
    try await host?.close()
  }

  /// Runs anything that may call into the app, as an action does when it rings an alarm.
  func hosted<Value: Sendable>(_ body: @Sendable () async throws -> Value) async throws
    -> Value
  {
    guard let host else { return try await body() }
    return try await host.run(body)
  }
}
