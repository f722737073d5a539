import Foundation
import ShopbellFaults

/// Does once, before any fork, the first-time work that each launch would otherwise repeat.
enum WarmUp {
  static func run() {}
}
