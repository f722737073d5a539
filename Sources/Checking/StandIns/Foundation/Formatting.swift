// Apple chose these names.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

// On Apple's systems any object may stand for a `%@`. On Linux only a string may.

extension String {
  @_disfavoredOverload
  public init(format: String, _ arguments: Any...) {
    self.init(format: format, arguments: formatArguments(arguments))
  }

  @_disfavoredOverload
  public static func localizedStringWithFormat(_ format: String, _ arguments: Any...) -> String {
    String(format: format, locale: .current, arguments: formatArguments(arguments))
  }
}

@_disfavoredOverload
public func NSLog(_ format: String, _ arguments: Any...) {
  writeLogLine(String(format: format, arguments: formatArguments(arguments)))
}

package func formatArguments(_ arguments: [Any]) -> [any CVarArg] {
  arguments.map { $0 as? any CVarArg ?? String(describing: $0) }
}

/// A log that cannot be written is no reason to stop an app.
package func writeLogLine(_ line: String) {
  try? FileHandle.standardError.write(contentsOf: Data("\(line)\n".utf8))
}
