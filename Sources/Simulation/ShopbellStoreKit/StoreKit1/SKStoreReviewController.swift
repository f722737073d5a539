import Foundation

/// Asks the customer for a rating. A test sees each request in `SimulatedDevice.sheets`.
open class SKStoreReviewController: NSObject, @unchecked Sendable {
  /// Makes a controller, which has no use: the methods are the class's.
  public override init() {}

  /// Asks for a rating.
  open class func requestReview() {
    try? StoreKitScope.client(for: "SKStoreReviewController.requestReview()").startShowing(.review)
  }

  /// Asks for a rating. Where Apple takes a scene, this takes any object.
  @MainActor open class func requestReview(in windowScene: AnyObject) { requestReview() }
}
