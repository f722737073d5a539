import Foundation

/// A running process.
///
/// On Linux, Foundation's `Process` learns of an exit through an inherited socket, so it misses
/// one for as long as a grandchild lives. `waitpid` does not.
struct ChildProcess {
  private let id: pid_t

  /// Starts `command` with `streams` as its standard input, output and error.
  init(_ command: [String], streams: [Int32], in folder: URL?, environment: [String: String]) throws
  {
    #if canImport(Darwin)
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
    #else
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    for (target, stream) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, stream, Int32(target))
    }
    // The files, locks and sockets of other tests are open here too, and the child must get none.
    #if canImport(Darwin)
      let closing = POSIX_SPAWN_CLOEXEC_DEFAULT
    #else
      let closing: Int32 = 0
      _ = addCloseFrom(&actions, Int32(streams.count))
    #endif

    // Worker threads block signals, and a child would inherit that. Its own group lets a timeout
    // end its children too.
    var (none, all) = (sigset_t(), sigset_t())
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP | closing
    posix_spawnattr_setflags(&attributes, Int16(flags))

    // `posix_spawn` has no portable way to change folder.
    let prefix = folder.map { ["/bin/sh", "-c", #"cd "$0" && exec "$@""#, $0.path] } ?? []
    let words = prefix + command
    let argv = words.map { strdup($0) } + [nil]
    let envp = environment.map { strdup("\($0)=\($1)") } + [nil]
    defer { for pointer in argv + envp { free(pointer) } }

    var id: pid_t = 0
    let failure = posix_spawn(&id, words[0], &actions, &attributes, argv, envp)
    guard failure == 0 else {
      throw POSIXError(POSIXErrorCode(rawValue: failure) ?? .EIO, userInfo: ["path": words[0]])
    }
    self.id = id
  }

  /// The status as a shell reports it, or nil if the process had to be killed at `timeout`.
  func wait(timeout: Duration) async -> Int32? {
    let watchdog = Task {
      try await Task.sleep(for: timeout)
      kill(-id, SIGKILL)
    }
    let status: Int32 = await withCheckedContinuation { continuation in
      Thread.detachNewThread {
        var status: Int32 = 0
        while waitpid(id, &status, 0) < 0 && errno == EINTR {}
        watchdog.cancel()
        continuation.resume(returning: status)
      }
    }
    guard (try? await watchdog.value) == nil else { return nil }
    let signal = status & 0x7F
    return signal == 0 ? (status >> 8) & 0xFF : 128 + signal
  }
}

#if !canImport(Darwin)
  /// Swift's Glibc module hides this function, which is a GNU extension.
  private let addCloseFrom = unsafeBitCast(
    dlsym(nil, "posix_spawn_file_actions_addclosefrom_np"),
    to: (@convention(c) (UnsafeMutablePointer<posix_spawn_file_actions_t>, Int32) -> Int32).self)
#endif
