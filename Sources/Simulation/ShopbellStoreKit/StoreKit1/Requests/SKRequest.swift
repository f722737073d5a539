import Foundation
import ShopbellEvents
import ShopbellStore
import Synchronization

/// Hears how a request ended, on the main actor. Both methods are optional.
public protocol SKRequestDelegate: NSObjectProtocol {
  /// The request succeeded.
  func requestDidFinish(_ request: SKRequest)
  /// The request failed, with an ``SKError``.
  func request(_ request: SKRequest, didFailWithError error: any Error)
}

extension SKRequestDelegate {
  /// Does nothing.
  public func requestDidFinish(_ request: SKRequest) {}
  /// Does nothing.
  public func request(_ request: SKRequest, didFailWithError error: any Error) {}
}

/// A request to the store. Use one of its subclasses.
open class SKRequest: NSObject {
  /// Asks the store, and returns the products if it asked for any.
  typealias Work = @Sendable (StoreKit1Launch) async throws -> ProductsResponse?

  private enum Stage { case new, started, cancelled }

  private let stage = Mutex(Stage.new)

  /// The object to tell. It is held weakly.
  open weak var delegate: (any SKRequestDelegate)?

  /// Makes a request, which waits for ``start()``.
  public override init() { super.init() }

  /// Sends the request, unless it was started before. It stays alive until it is answered.
  open func start() {
    guard move(from: .new, to: .started) else { return }
    let work = makeWork()
    // As at Apple, the app leaves a request alone while it is under way, except to cancel it.
    nonisolated(unsafe) let request = self
    do {
      let launch = try StoreKit1Launch.ofCaller("SKRequest.start()")
      launch.run {
        do {
          let response = try await work(launch)
          await launch.callApp { request.succeed(with: response, tracedIn: launch.center) }
        } catch {
          await launch.callApp { request.fail(with: error, tracedIn: launch.center) }
        }
      }
    } catch {
      Task { @MainActor in request.fail(with: error, tracedIn: nil) }
    }
  }

  /// Stops a started request from telling its delegate anything more.
  open func cancel() { _ = move(from: .started, to: .cancelled) }

  func makeWork() -> Work { { _ in nil } }

  private func succeed(with response: ProductsResponse?, tracedIn center: EventCenter) {
    if let response, let request = self as? SKProductsRequest {
      tell("didReceive", tracedIn: center) {
        ($0 as? any SKProductsRequestDelegate)?
          .productsRequest(request, didReceive: SKProductsResponse(response))
      }
    }
    tell("requestDidFinish", tracedIn: center) { $0.requestDidFinish(self) }
  }

  private func fail(with error: any Error, tracedIn center: EventCenter?) {
    tell("didFailWithError", tracedIn: center) {
      $0.request(self, didFailWithError: SKError(error))
    }
  }

  private func tell(
    _ name: String, tracedIn center: EventCenter?, _ call: (any SKRequestDelegate) -> Void
  ) {
    guard stage.withLock({ $0 }) == .started else { return }
    // Only a started request knows its store, and so the center that traces this call.
    let traced = WeakDelegate<any SKRequestDelegate>(center: center)
    traced.value = delegate
    traced.tell(name, call)
  }

  private func move(from old: Stage, to new: Stage) -> Bool {
    stage.withLock { stage in
      guard stage == old else { return false }
      stage = new
      return true
    }
  }
}
