import CLaunchHooks
import Foundation
import ShopbellFaults

/// The process that the tool starts. It runs none of the app, and starts no thread, so that it can
/// fork a fresh launch whenever the last has ended.
///
/// Its standard input is the socket that launches talk on. On its standard output it writes a
/// greeting, each launch's process id, and then how that process ended.
enum Launcher {
  /// The most processor time for a launch whose tool is no longer there to stop it.
  private static let secondsLimit: rlim_t = 120

  @MainActor static func serve(_ driver: any AppUnderTest.Type) -> Never {
    guard LaunchVariable.version.value == LaunchVariable.currentVersion else {
      let program = CommandLine.arguments[0]
      let advice =
        LaunchVariable.version.value == nil
        ? "this is a driver; run: shopbell check-app \(program) --catalog FILE"
        : "this driver was built with another version of Shopbell than the tool's"
      FileHandle.standardError.write(Data("\(advice)\n".utf8))
      exit(2)
    }
    let (socket, events) = (MessageSocket(descriptor: dup(STDIN_FILENO)), dup(STDOUT_FILENO))
    // What the app prints must not be taken for a message.
    dup2(STDERR_FILENO, STDOUT_FILENO)
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO)
    limit(RLIMIT_CORE, to: 0)
    Executors.install()
    AppNetwork.register()
    WarmUp.play()
    _ = withUnsafeBytes(of: LaunchVariable.greeting) { write(events, $0.baseAddress, 4) }

    while case var launch = fork_launch(), launch >= 0 {
      if launch == 0 {
        close(events)
        limit(RLIMIT_CPU, to: secondsLimit)
        Launch(driver, tool: ToolLink(socket)).serve()
      }
      var status: Int32 = 0
      guard write(events, &launch, 4) == 4, waitpid(launch, &status, 0) == launch,
        write(events, &status, 4) == 4
      else { break }
    }
    _exit(0)
  }

  private static func limit(_ resource: __rlimit_resource, to value: rlim_t) {
    var limit = rlimit(rlim_cur: value, rlim_max: value)
    setrlimit(Int32(resource.rawValue), &limit)
  }
}
