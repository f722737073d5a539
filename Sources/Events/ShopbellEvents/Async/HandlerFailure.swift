/// An error that an async handler threw, as given to ``EventCenter/onFailure``.
public struct HandlerFailure: Sendable, CustomStringConvertible {
  /// The error.
  public let error: any Error
  /// The name that the handler was given, or else the type of its owner, or else its file.
  public let name: String
  /// Where the handler was registered.
  public let site: CallSite

  /// One line, as in `Uploader at Gallery/Uploader.swift:12 threw offline`.
  public var description: String { "\(name) at \(site) threw \(error)" }
}

/// Where one center's failures go. It is apart from the center, because a handler may outlast that.
final class FailureReporter: Sendable {
  let report = Locked<@Sendable (HandlerFailure) -> Void>({
    Platform.printError("ShopbellEvents: \($0)")
  })
}
