// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public let NSEC_PER_SEC: UInt64 = 1_000_000_000
public let NSEC_PER_MSEC: UInt64 = 1_000_000
public let USEC_PER_SEC: UInt64 = 1_000_000

public typealias CFAbsoluteTime = TimeInterval
public typealias CFTimeInterval = TimeInterval

public func CFAbsoluteTimeGetCurrent() -> CFAbsoluteTime { Date().timeIntervalSinceReferenceDate }

/// Without Objective-C nothing is autoreleased, so there is no pool to drain.
public func autoreleasepool<Result>(invoking body: () throws -> Result) rethrows -> Result {
  try body()
}

extension NSError {
  /// Apps write `NSError()` for a failure that they have no words for.
  public convenience init(_: Void = ()) { self.init(domain: "", code: 0) }
}

extension NSMutableDictionary {
  public func setValue(_ value: Any?, forKey key: String) { self[key] = value }
}

extension ProcessInfo {
  public var isiOSAppOnMac: Bool { false }
  public var isMacCatalystApp: Bool { false }
}
