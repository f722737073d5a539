import Foundation

/// The faults that actions have asked of a server.
struct ServerConditions: Codable, Equatable {
  // How many of the next notifications each fault meets.
  var duplicates: Int = 0
  var drops: Int = 0
  var holds: Int = 0
  var delays: Int = 0
  var delayLength: TimeInterval = 0

  var apiFault: APIFault?
  /// How many more calls get that fault. With nil, all do.
  var faultyCalls: Int?
}

/// A way for the Server API to fail. The raw value is its word in a scenario.
package enum APIFault: String, Codable, Sendable {
  case rateLimit = "rate-limit"
  case error
  case retryableError = "retryable-error"
}

extension StoreState {
  var serverConditions: ServerConditions {
    get { store.conditions.server ?? ServerConditions() }
    set { store.conditions.server = newValue == ServerConditions() ? nil : newValue }
  }

  /// The fault that the next API call meets, which is then used up.
  mutating func takeAPIFault() -> APIFault? {
    guard let fault = serverConditions.apiFault else { return nil }
    if let left = serverConditions.faultyCalls {
      serverConditions.faultyCalls = left > 1 ? left - 1 : nil
      serverConditions.apiFault = left > 1 ? fault : nil
    }
    return fault
  }
}
