import CommandLineKit
import Foundation

/// Which exercises a student has solved, and how many hints they have seen.
///
/// Trouble with its file never stops a command: that gets a warning, and the course goes on.
@MainActor final class CourseProgress {
  private struct Record: Codable, Equatable {
    static let currentVersion: Int = 1

    var version: Int = currentVersion
    /// The answers that passed, by lesson. An exercise that has changed since is not solved.
    var solved: [Int: Data] = [:]
    var hintsSeen: [Int: Int] = [:]
  }

  private struct Header: Decodable { let version: Int }

  private static let name: String = "progress.json"
  private static let sizeLimit: Int = 8 << 20

  private let workspace: Workspace
  private let warn: (String) -> Void
  private var record = Record()
  private var isSaving = true

  init(in workspace: Workspace, warn: @escaping (String) -> Void) {
    self.workspace = workspace
    self.warn = warn
    load()
  }

  var unsolved: [Int] { (1...checks.count).filter { !isSolved($0) } }

  func isSolved(_ lesson: Int) -> Bool {
    record.solved[lesson].map { $0 == (try? workspace.answer(to: lesson)) } ?? false
  }

  /// Notes the answer that passed, or with nil that the latest did not.
  func setSolution(_ answer: Data?, of lesson: Int) { update { $0.solved[lesson] = answer } }

  /// The hints seen so far and the next one, if there is one.
  func revealHint(for lesson: Int) -> [String] {
    let hints = checks[lesson - 1].hints
    update {
      let seen = min(max($0.hintsSeen[lesson] ?? 0, 0), hints.count - 1)
      $0.hintsSeen[lesson] = seen + 1
    }
    return Array(hints.prefix(record.hintsSeen[lesson] ?? 1))
  }

  func forget(_ lesson: Int) { update { ($0.solved[lesson], $0.hintsSeen[lesson]) = (nil, nil) } }

  private var file: URL { workspace.stateFolder.appending(path: Self.name) }

  private func update(_ change: (inout Record) -> Void) {
    load()  // A command in another terminal may have saved since.
    let before = record
    change(&record)
    if record != before { save() }
  }

  private func load() {
    guard isSaving, file.exists else { return }
    let data = (try? Data(readingFile: file.path, limit: Self.sizeLimit)) ?? Data()
    let version = try? JSONDecoder().decode(Header.self, from: data).version
    if let version, version > Record.currentVersion {
      return stopSaving(because: "is from a newer version of the course")
    }
    guard let stored = try? JSONDecoder().decode(Record.self, from: data) else { return setAside() }
    record = stored
  }

  private func setAside() {
    guard let copy = try? workspace.keepCopy(of: file) else {
      return stopSaving(because: "cannot be read")
    }
    warn(
      "\(file.shownPath) was damaged, and is kept as \(copy.lastPathComponent). Your answers are "
        + "untouched, and 'lessons check' finds again which are solved.")
    save()
  }

  private func save() {
    guard isSaving else { return }
    do {
      try JSONEncoder().encode(record).write(to: workspace.stateFile(Self.name), options: .atomic)
    } catch {
      stopSaving(because: "cannot be written")
    }
  }

  private func stopSaving(because reason: String) {
    isSaving = false
    warn("\(file.shownPath) \(reason), so it is left alone and progress is not saved.")
  }
}
