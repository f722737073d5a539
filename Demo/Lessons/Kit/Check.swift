/// What an exercise must do, and help towards it.
public struct Check: Sendable {
  /// What `lessons hint` gives away, from a nudge to nearly the answer.
  public let hints: [String]
  /// The exercise is solved when all of these are met.
  public let goals: [Goal]

  /// Creates a check. Nothing runs until a goal is tried.
  public init(hints: [String], goals: [Goal]) {
    self.hints = hints
    self.goals = goals
  }
}

/// One thing that an exercise must do. It is judged by behaviour, so that any right answer passes.
public struct Goal: Sendable {
  /// Calls the student's code, and says how it did.
  public typealias Script = @MainActor (GoalRun) async throws -> Outcome

  /// How a goal is tried.
  public enum Method: Sendable {
    /// By a script that is compiled together with the exercise.
    case script(Script)
    /// By `shopbell check-app`, which replays these lines.
    case scenario(String)
    /// By `shopbell check-app`, which plays its fixed cases and this many random sequences.
    case search(sequences: Int)
  }

  /// The goal, as a statement that should be true.
  public let title: String
  /// Points at the cause of a failure, and leaves the cure to the student.
  public let hint: String
  /// How it is tried.
  public let method: Method

  /// Creates a goal.
  public init(_ title: String, hint: String, by method: Method) {
    self.title = title
    self.hint = hint
    self.method = method
  }

  /// Creates a goal that a script tries.
  public init(_ title: String, hint: String, script: @escaping Script) {
    self.init(title, hint: hint, by: .script(script))
  }

  /// Runs the goal's script in this process. The outcome has the trace, drawn `width` columns wide.
  /// `author` is the name of the answer's file, without its extension.
  @MainActor public func run(author: String = "Exercise", width: Int = 80) async -> Outcome {
    guard case .script(let script) = method else {
      return Outcome(failure: "Only check-app can try this goal.")
    }
    let run = GoalRun(author: author)
    var outcome: Outcome
    do {
      outcome = try await script(run)
    } catch {
      outcome = Outcome(failure: "The check threw an error: \(error).")
    }
    outcome.trace = run.trace.diagram(width: width)
    return outcome
  }
}
