import Foundation
import ShopbellSimulator
import ShopbellStore

/// The app under test on one device: what outlives a launch, and the way to start the next.
package protocol AppInstallation {
  func launch(in setting: LaunchSetting) async throws -> any LaunchedApp
  /// Erases what deleting the app does.
  func uninstall() throws
}

/// What stands around one launch.
package struct LaunchSetting: Sendable {
  package let device: SimulatedDevice
  /// The device, with the search's trouble in front of it.
  package let backend: any StoreBackend
  package let process: AppProcess
  package let user: UUID
}

extension LaunchSetting {
  /// A launch on the customer's device, with nothing set to go wrong.
  package init(untroubledIn store: StoreSimulator) throws {
    let device = try store.device(for: AppAction.customer)
    self.init(
      device: device, backend: device, process: AppProcess(faults: DeviceFaults()),
      user: AppUser.first.id)
  }
}

/// One launch of the app under test, in this process or in its own.
///
/// Once it has crashed, its calls do nothing. If it traps or hangs, they throw a ``Violation``.
package protocol LaunchedApp {
  /// Uses the app as its user would, to whom an error is only an alert. Returns the alert's text.
  @discardableResult
  func use(_ gesture: Gesture) async throws -> String?
  /// Nil if the app is in no state to say.
  func granted() async throws -> Granted?
  /// Nil if the app does not say.
  func showsIntroOffer(for productId: String) async throws -> Bool?

  func settle() async throws
  /// Gives the app more time to put things right, and answers false once that is of no use.
  func waitLonger(attempt: Int) async throws -> Bool
  /// Runs anything that may call into the app, as an action does when it rings an alarm.
  func host(_ body: @Sendable () throws -> Void) async throws
  func close() async throws
}

/// Something that a user does to a running app.
package enum Gesture: Sendable, Codable {
  case buy(String, quantity: Int)
  /// Taps the buy button, and leaves the payment sheet up.
  case openSheet(String)
  case confirmSheet
  case restore, leave, comeBack
  case signIn(UUID)
}

/// What an app and its driver can do, which decides the steps that are fair to play.
package struct AppAbilities: Sendable {
  package var hasUsers: Bool = false
  package var buysQuantities: Bool = false
  package var showsIntroOffers: Bool = false
  package var usesStoreKit1: Bool = false
  package var usesNetwork: Bool = false
  /// Whether the search owns its clock and the order of its tasks.
  package var hasOwnProcess: Bool = false

  package init() {}
}
