import Foundation

extension Thread {
  /// Starts a thread that may block, which those of Swift's tasks must not.
  static func startForSockets(_ body: @escaping @Sendable () -> Void) {
    let thread = Thread {
      // hiredis calls plain `write`, so a closed socket would otherwise end the process.
      var signals = sigset_t()
      sigemptyset(&signals)
      sigaddset(&signals, SIGPIPE)
      pthread_sigmask(SIG_BLOCK, &signals, nil)
      body()
    }
    thread.name = "ShopbellRedis"
    // Observers run here, and so does the decoding of JSON, which may nest deeply.
    thread.stackSize = 8 << 20
    thread.start()
  }
}

extension DispatchSemaphore {
  /// Whether it was signalled in time.
  func wait(for time: Duration) -> Bool {
    wait(timeout: .now() + .milliseconds(time.milliseconds)) == .success
  }
}

extension Duration {
  var milliseconds: Int { Int(self / .milliseconds(1)) }
}
