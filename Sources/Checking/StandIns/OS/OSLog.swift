// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import StandInFoundation

/// How much a log line matters.
public struct OSLogType: RawRepresentable, Hashable, Sendable {
  public let rawValue: UInt8

  public init(rawValue: UInt8) { self.rawValue = rawValue }

  public static let `default`: Self = Self(rawValue: 0)
  public static let info: Self = Self(rawValue: 1)
  public static let debug: Self = Self(rawValue: 2)
  public static let error: Self = Self(rawValue: 16)
  public static let fault: Self = Self(rawValue: 17)

  fileprivate var name: String {
    [.info: "info", .debug: "debug", .error: "error", .fault: "fault"][self] ?? "notice"
  }
}

/// A category of log lines, which go to standard error.
public final class OSLog: Sendable {
  public static let `default`: OSLog = OSLog(prefix: "")
  public static let disabled: OSLog = OSLog(prefix: nil)

  private let prefix: String?

  private init(prefix: String?) { self.prefix = prefix }

  public convenience init(subsystem: String, category: String) {
    self.init(prefix: "[\(category)] ")
  }

  public func isEnabled(type: OSLogType) -> Bool { prefix != nil }

  func write(_ text: String, as type: OSLogType) {
    if let prefix { writeLogLine("\(prefix)\(type.name): \(text)") }
  }
}

public func os_log(
  _ format: StaticString, log: OSLog = .default, type: OSLogType = .default, _ arguments: Any...
) {
  log.write(text(format, arguments), as: type)
}

public func os_log(
  _ type: OSLogType, log: OSLog = .default, _ format: StaticString, _ arguments: Any...
) {
  log.write(text(format, arguments), as: type)
}

@_disfavoredOverload
public func os_log(_ message: OSLogMessage) { OSLog.default.write(message.text, as: .default) }

@_disfavoredOverload
public func os_log(_ type: OSLogType, log: OSLog = .default, _ message: OSLogMessage) {
  log.write(message.text, as: type)
}

/// Fills in a format such as `%{public}@`. Unlike `printf`, it survives arguments that do not fit.
private func text(_ format: StaticString, _ arguments: [Any]) -> String {
  var arguments = arguments[...]
  return "\(format)".replacing(/%(?:\{([^}]*)\})?([-+#\d.]*)[hlqzt]*([@a-zA-Z%])/) { match in
    let (_, privacy, flags, kind) = match.output
    if kind == "%" { return "%" }
    guard let argument = arguments.popFirst() else { return "<missing>" }
    if privacy?.contains("private") == true { return "<private>" }
    if kind == "f", let number = argument as? Double { return String(format: "%\(flags)f", number) }
    return String(describing: argument)
  }
}
