#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// Lets one thread at a time update a live value. Users' code runs under it, so it reports a
/// thread that takes it twice instead of hanging.
@usableFromInline
struct UpdateLock: ~Copyable {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)

  init() {
    var attributes = pthread_mutexattr_t()
    pthread_mutexattr_init(&attributes)
    pthread_mutexattr_settype(&attributes, Int32(PTHREAD_MUTEX_ERRORCHECK))
    pthread_mutex_init(mutex, &attributes)
    pthread_mutexattr_destroy(&attributes)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  @usableFromInline
  func lock() {
    guard pthread_mutex_lock(mutex) == 0 else {
      fatalError(
        "A live value was changed from inside its own update. Change the closure's argument instead"
      )
    }
  }

  @usableFromInline
  func unlock() { pthread_mutex_unlock(mutex) }
}
