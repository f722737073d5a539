#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// The few things that this module needs from the C library, since it does without Foundation.
enum Platform {
  /// A pointer that each thread has its own copy of.
  struct ThreadLocal {
    private let key: pthread_key_t

    /// - Parameter onThreadExit: Receives the pointer of each thread that ends with one set.
    init(onThreadExit: Destructor) {
      var key = pthread_key_t()
      let status = pthread_key_create(&key, onThreadExit)
      precondition(status == 0, "The process has no thread-local storage left")
      self.key = key
    }

    var pointer: UnsafeMutableRawPointer? {
      get { pthread_getspecific(key) }
      nonmutating set { pthread_setspecific(key, newValue) }
    }
  }

  #if canImport(Darwin)
    typealias Destructor = @convention(c) (UnsafeMutableRawPointer) -> Void
  #else
    typealias Destructor = @convention(c) (UnsafeMutableRawPointer?) -> Void
  #endif

  /// Returns once `condition` is false. It spins at first, since most handlers are brief, and then
  /// sleeps for up to a millisecond at a time.
  static func wait(while condition: () -> Bool) {
    var attempts = 0
    while condition() {
      attempts += 1
      if attempts > 1000 { usleep(useconds_t(min(attempts - 1000, 100) * 10)) }
    }
  }

  static func pause(milliseconds: Int) { usleep(useconds_t(milliseconds * 1000)) }

  /// The address of a function in this process, if it can be found by name.
  static func symbol(named name: String) -> UnsafeMutableRawPointer? {
    dlopen(nil, RTLD_NOW).flatMap { dlsym($0, name) }
  }

  static func printError(_ message: String) {
    let line = Array((message + "\n").utf8)
    _ = write(STDERR_FILENO, line, line.count)
  }
}
