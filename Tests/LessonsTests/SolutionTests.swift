import Testing

/// Checks and Solutions in this folder are links into Demo/Lessons. So the course's own checks run
/// here against the solutions, which take the place of the exercises with no second build.
@Suite struct SolutionTests {
  @MainActor @Test(arguments: 1...8) func everySolutionMeetsEveryGoal(number: Int) async throws {
    let goals = try await checks[number - 1]()
    #expect(goals.count >= 3)
    for goal in goals { #expect(goal.isMet, "\(goal.title): \(goal.evidence)") }
  }
}
