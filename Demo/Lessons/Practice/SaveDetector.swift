import Foundation

/// Notices which exercises have been saved.
///
/// It compares contents, a few times a second. That works however an editor saves, by rename too,
/// and in a folder that a container shares with its host, where the system sends no notice.
struct SaveDetector {
  private let workspace: Workspace
  private var reported: [Data?]
  private var lastSeen: [Data?]

  init(workspace: Workspace) {
    self.workspace = workspace
    reported = Self.contents(of: workspace)
    lastSeen = reported
  }

  /// The lessons whose files have changed, once they look the same twice running. In the middle of
  /// a save, a file can be empty or missing.
  mutating func savedLessons() -> [Int] {
    let now = Self.contents(of: workspace)
    defer { lastSeen = now }
    guard now == lastSeen else { return [] }
    defer { reported = now }
    return now.indices.filter { now[$0] != reported[$0] }.map { $0 + 1 }
  }

  private static func contents(of workspace: Workspace) -> [Data?] {
    (1...checks.count).map { try? workspace.answer(to: $0) }
  }
}
