import Foundation

/// One launch of an app, as a ``FaultSearch`` works it.
///
/// ```swift
/// struct Driver: AppDriver {
///   let shop: Shop
///   init(_ launch: AppLaunch) { shop = Shop(backend: launch.backend, disk: launch.disk) }
///   func buy(_ productId: String) async throws { try await shop.buy(productId) }
///   func restore() async throws { try await shop.restore() }
///   func granted() async -> Granted { Granted(access: await shop.unlocked) }
/// }
/// ```
///
/// An error thrown from buying or restoring is no fault: stores refuse, and disks fail.
public protocol AppDriver: Sendable {
  /// Does what the app's buy button does, and returns when the store has answered.
  func buy(_ productId: String) async throws

  /// Does what the app's restore button does.
  func restore() async throws

  /// What the app has given its current user.
  func granted() async throws -> Granted

  /// Returns once the app has dealt with all it was told. For a payment queue, call its `settle()`.
  func settle() async

  /// Does what the app does on coming to the front. The search calls it after time has passed and
  /// after a cancellation, which StoreKit's `Transaction.updates` does not report.
  func enterForeground() async
}

extension AppDriver {
  /// Returns at once.
  public func settle() async {}
  /// Does nothing.
  public func enterForeground() async {}
}

/// An app with users of its own, who share one customer's device.
///
/// It passes the user's id as the `appAccountToken` of each purchase, and gives a purchase to that
/// user alone. It starts signed in as ``AppLaunch/user``.
public protocol SignInDriver: AppDriver {
  /// Signs the current user out, and this one in.
  func signIn(_ user: UUID) async throws
}

/// What an app needs around it besides its launch, such as the store that StoreKit's names mean.
package protocol AppHost: Sendable {
  func run<Value: Sendable>(_ body: @Sendable () async throws -> Value) async throws -> Value
  func settle() async throws
  func close() async throws
}
