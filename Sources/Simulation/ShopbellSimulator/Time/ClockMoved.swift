import Foundation
import ShopbellEvents

/// The simulated clock moved. A long advance posts this after each stretch of its work.
public struct ClockMoved: Event, Hashable {
  /// The simulated time.
  public let now: Date
  /// Where the advance ends.
  public let destination: Date
}
