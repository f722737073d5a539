import ShopbellStore

/// The app that a store's payloads name, and the environment that they claim.
package struct AppIdentity: Sendable {
  package static let defaultAppleId: Int64 = 1_234_567_890

  package let bundleId: String
  package let appleId: Int64
  package let environment: StoreEnvironment

  package init(bundleId: String, appleId: Int64 = defaultAppleId, environment: StoreEnvironment) {
    (self.bundleId, self.appleId, self.environment) = (bundleId, appleId, environment)
  }
}
