@preconcurrency import Foundation

/// The `main` of the program that is built from one exercise and its check.
///
/// The examiner starts it once for each goal, so that a crash fails that goal alone. A goal is met
/// only by a ``Reply``, and never by an exit status, which the student's code could choose.
public enum GoalProgram {
  /// What the examiner writes to the program's standard input.
  public struct Request: Codable, Sendable {
    /// The goal's place in its check.
    public let index: Int
    /// The width of the diagram.
    public let width: Int
    /// After this long the program ends itself, in case the examiner is gone. 0 is for ever.
    public let secondsToLive: Int
    /// It is read before the student's code runs, so that code cannot print a reply that has it.
    public let token: UUID

    /// Creates a request with a new token.
    public init(index: Int, width: Int, secondsToLive: Int) {
      self.index = index
      self.width = width
      self.secondsToLive = secondsToLive
      token = UUID()
    }
  }

  /// What the program writes to its standard output.
  public struct Reply: Codable, Sendable {
    /// The token of the request.
    public let token: UUID
    /// How the goal went.
    public let outcome: Outcome
  }

  /// The argument with which the examiner starts the program.
  public static let requestFlag: String = "--request"

  /// Answers a request. Started by hand, as in a debugger, it tries all the goals in turn.
  @MainActor public static func main(_ check: Check, author: String) async throws {
    // What a student prints must survive a crash.
    setvbuf(stdout, nil, _IONBF, 0)
    guard CommandLine.arguments.contains(requestFlag) else {
      exit(await tryAll(check.goals, author: author) ? 0 : 1)
    }
    let input = try FileHandle.standardInput.readToEnd() ?? Data()
    let request = try JSONDecoder().decode(Request.self, from: input)
    alarm(UInt32(request.secondsToLive))
    limitMemory()

    // From here on, all that is printed goes to standard error, and cannot mix with the reply.
    let replies = FileHandle(fileDescriptor: fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3))
    dup2(STDERR_FILENO, STDOUT_FILENO)
    let outcome = await check.goals[request.index].run(author: author, width: request.width)
    try replies.write(
      contentsOf: JSONEncoder().encode(Reply(token: request.token, outcome: outcome)))
    _exit(0)
  }

  /// Prints how each goal went, and returns whether all are met.
  @MainActor private static func tryAll(_ goals: [Goal], author: String) async -> Bool {
    var met = 0
    for goal in goals {
      let outcome = await goal.run(author: author)
      print(outcome.isMet ? "ok   " : "FAIL ", goal.title)
      if outcome.isMet {
        met += 1
      } else {
        print("        \(outcome.evidence)\n        Hint: \(outcome.hint ?? goal.hint)")
      }
    }
    print("\n\(met) of \(goals.count) met.")
    return met == goals.count
  }

  /// A loop that allocates could otherwise exhaust the machine before its time is up.
  private static func limitMemory() {
    #if os(Linux)
      var limit = rlimit(rlim_cur: 512 << 20, rlim_max: 512 << 20)
      setrlimit(__rlimit_resource_t(RLIMIT_DATA.rawValue), &limit)
    #endif
  }
}
