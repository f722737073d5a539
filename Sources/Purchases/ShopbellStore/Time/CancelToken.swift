import Synchronization

/// Keeps a connection or an alarm alive. Cancelling the token, or dropping it, ends that.
public final class CancelToken: Sendable {
  private let onCancel: Mutex<(@Sendable () -> Void)?>

  /// Makes a token that calls `onCancel` once, when it is cancelled or freed.
  public init(onCancel: @escaping @Sendable () -> Void) {
    self.onCancel = Mutex(onCancel)
  }

  deinit { cancel() }

  /// Ends what the token stands for. Later calls do nothing.
  public func cancel() {
    onCancel.withLock { $0.take() }?()
  }
}
