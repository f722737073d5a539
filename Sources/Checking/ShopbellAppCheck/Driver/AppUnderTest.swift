import Foundation
import FoundationNetworking
@_exported import StandInFoundation

@_exported import struct ShopbellFaults.AppTerms
@_exported import struct ShopbellFaults.Granted

/// The few lines that tell `shopbell check-app` how to work an app.
///
/// ```swift
/// @main struct Driver: AppUnderTest {
///   init() { _ = Shop.shared }
///   func buy(_ productId: String) async throws { try await Shop.shared.buy(productId) }
///   func restore() async throws { try await Shop.shared.restore() }
///   func granted() async throws -> Granted { Granted(access: Shop.shared.unlocked) }
/// }
/// ```
///
/// Each launch is a new process, with a new driver. An error thrown from buying or restoring is no
/// fault: stores refuse, and disks fail.
@MainActor public protocol AppUnderTest {
  /// Does what the app does at launch.
  init() async throws

  /// Does what the app's buy button does.
  func buy(_ productId: String) async throws

  /// Does what the app's restore button does.
  func restore() async throws

  /// What the app has given its current user. It must only read, or it may hide a fault.
  func granted() async throws -> Granted

  /// What the app sells and claims. By default it grants each product of the catalog.
  static var terms: AppTerms { get }

  /// Does what the app's views do on coming to the front. UIKit's notifications are posted anyway.
  func enterForeground() async throws

  /// Buys several of a consumable at once, if the app can.
  func buy(_ productId: String, quantity: Int) async throws

  /// Whether the paywall shows a plan's introductory offer, if the app decides that.
  func showsIntroOffer(for productId: String) async throws -> Bool

  /// Signs the current user out and this one in, if the app has users.
  ///
  /// Such an app starts as ``user``, and gives the user as each purchase's `appAccountToken`.
  func signIn(_ user: UUID) async throws

  /// Plays the app's server, by answering a request of its `URLSession`.
  ///
  /// Keep what the server remembers in a ``ServerState``. In a driver that a package built, only
  /// the requests of `URLSession.shared` come here.
  static func respond(to request: URLRequest) async throws -> ServerReply
}

/// The driver leaves out an optional method.
struct NotOffered: Error {}

extension AppUnderTest {
  /// The user who is signed in at this launch. Only an app with users needs it.
  public static var user: UUID { Launch.user }

  /// The app sells and grants everything.
  public static var terms: AppTerms { AppTerms() }

  /// Does nothing.
  public func enterForeground() async throws {}

  /// Tells the search that the app buys one at a time.
  public func buy(_ productId: String, quantity: Int) async throws { throw NotOffered() }

  /// Tells the search not to ask.
  public func showsIntroOffer(for productId: String) async throws -> Bool { throw NotOffered() }

  /// Tells the search that the app has no users.
  public func signIn(_ user: UUID) async throws { throw NotOffered() }

  /// Fails the request, as if its host did not exist.
  public static func respond(to request: URLRequest) async throws -> ServerReply {
    throw NotOffered()
  }

  /// Serves launches to `shopbell check-app`.
  public static func main() { Launcher.serve(Self.self) }
}
