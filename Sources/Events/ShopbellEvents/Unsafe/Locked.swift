#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// A value that one thread at a time may use.
///
/// Invariant: users' code never runs under a lock, and that includes a `deinit`. So `body` returns
/// whatever it replaces or removes, for the caller to release afterwards.
///
/// This is a pthread mutex because the thread sanitizer cannot see through
/// `Synchronization.Mutex` on Linux, and would report races that are not there.
@usableFromInline
package final class Locked<Value>: @unchecked Sendable {
  @usableFromInline let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  @usableFromInline @exclusivity(unchecked) var value: Value

  package init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  @inlinable
  package func withLock<Result, Failure>(
    _ body: (inout Value) throws(Failure) -> Result
  ) throws(Failure) -> Result {
    pthread_mutex_lock(mutex)
    let result: Result
    do {
      defer { pthread_mutex_unlock(mutex) }
      result = try body(&value)
    }
    // Without this the optimizer releases a result that the caller ignores while still locked.
    _fixLifetime(result)
    return result
  }

  /// Stores a new value, and returns the old one once the lock is free.
  @discardableResult
  package func exchange(_ new: Value) -> Value {
    withLock { value in
      defer { value = new }
      return value
    }
  }
}
