/// A place in the source code.
public struct CallSite: Sendable, CustomStringConvertible {
  private let fileID: StaticString
  // Narrow, so that it packs beside the file in each observer.
  private let lineNumber: UInt32

  init(_ file: StaticString, _ line: UInt) {
    fileID = file
    lineNumber = UInt32(truncatingIfNeeded: line)
  }

  /// The module and the file, as `#fileID` gives them.
  public var file: String { fileID.description }

  /// The line, counted from 1.
  public var line: Int { Int(lineNumber) }

  /// The file and the line, as in `Gallery/Grid.swift:12`.
  public var description: String { "\(file):\(line)" }

  /// What to call code that has no other name: `Grid` for `Gallery/Grid+Layout.swift`.
  var participant: String {
    String((file.split(separator: "/").last ?? "").prefix { $0 != "." && $0 != "+" })
  }
}
