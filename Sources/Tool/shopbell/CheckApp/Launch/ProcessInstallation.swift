import ShopbellFaults

/// The app on a new device, for the length of one sequence.
final class ProcessInstallation: AppInstallation {
  private let world: AppWorld
  private let launcher: LauncherProcess
  private let recorder: RunRecorder?
  private let sequenceId: Int
  private var launchCount = 0

  init(world: AppWorld, recorder: RunRecorder? = nil) throws {
    (self.world, self.recorder) = (world, recorder)
    launcher = try world.borrowLauncher()
    sequenceId = world.idSeed()
  }

  deinit {
    recorder?.keepOutput(launcher.folder.lastOutput())
    world.giveBack(launcher)
  }

  func launch(in setting: LaunchSetting) async throws -> any LaunchedApp {
    let app = try begin(in: setting)
    launchCount += 1
    try await app.start(randomSeed: sequenceId << 20 | launchCount)
    return app
  }

  /// A launch in which nothing of the app has run yet.
  func begin(in setting: LaunchSetting) throws -> ProcessApp {
    try launcher.beginLaunch()
    let network = AppRequests(world: world, setting: setting, sequenceId: sequenceId)
    return ProcessApp(
      LaunchConversation(
        launcher, setting: setting, world: world, network: network, recorder: recorder))
  }

  func uninstall() throws { try launcher.folder.deleteApp() }
}
