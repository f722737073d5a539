import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The ``SKDownload/timeRemaining`` of a download that has no estimate.
public let SKDownloadTimeRemainingUnknown: TimeInterval = -1

/// How far a download has come.
@nonexhaustive(warn) public enum SKDownloadState: Int, Sendable {
  /// It has not begun.
  case waiting
  /// It is under way.
  case active
  /// It was paused.
  case paused
  /// The content is there.
  case finished
  /// It failed.
  case failed
  /// It was cancelled.
  case cancelled
}

/// Content that Apple hosted. Apple has ended that, so no transaction has any: this class is here
/// so that older code compiles.
open class SKDownload: NSObject, @unchecked Sendable {
  /// Makes an empty download, for a subclass to fill.
  public override init() {}

  /// How far it has come.
  open var state: SKDownloadState { .waiting }
  /// The older name of ``state``.
  open var downloadState: SKDownloadState { state }
  /// The size in bytes.
  open var expectedContentLength: Int64 { 0 }
  /// The older name of ``expectedContentLength``.
  open var contentLength: Int64 { expectedContentLength }
  /// The product's id.
  open var contentIdentifier: String { "" }
  /// Where the finished content is.
  open var contentURL: URL? { nil }
  /// The content's version.
  open var contentVersion: String { "" }
  /// Why it failed.
  open var error: (any Error)? { nil }
  /// The part that is done, from 0 to 1.
  open var progress: Float { 0 }
  /// The seconds left.
  open var timeRemaining: TimeInterval { SKDownloadTimeRemainingUnknown }
  /// The transaction that it belongs to.
  open var transaction: SKPaymentTransaction { SKPaymentTransaction() }
}
