import CommandLineKit
import Foundation

/// The folder of exercises that a student edits, and what is kept for them beside it.
struct Workspace: Sendable {
  static let option: Option = .value("exercises", "DIR", "Use the exercises in this folder")
  private static let sizeLimit: Int = 256 << 10

  private let folder: URL

  init(_ call: Invocation) throws {
    let given = call.value("exercises").map { URL(filePath: $0).absoluteURL.standardized }
    folder = given ?? CourseFile("Exercises").url
    var isFolder: ObjCBool = false
    _ = FileManager.default.fileExists(atPath: folder.path, isDirectory: &isFolder)
    guard isFolder.boolValue else { throw CommandError("there is no folder \(folder.shownPath)") }
  }

  /// It is hidden, so that SwiftPM does not compile the copies in it.
  var stateFolder: URL { folder.appending(path: ".lessons") }

  func file(of lesson: Int) -> URL { folder.appending(path: "Exercise\(lesson).swift") }

  /// Where a file of this name goes in the state folder, which is made if need be.
  func stateFile(_ name: String) throws -> URL {
    try FileManager.default.createDirectory(at: stateFolder, withIntermediateDirectories: true)
    return stateFolder.appending(path: name)
  }

  /// The exercise as the student last saved it.
  func answer(to lesson: Int) throws(Obstacle) -> Data {
    do {
      return try Data(readingFile: file(of: lesson).path, limit: Self.sizeLimit)
    } catch {
      throw Obstacle(
        reason: "\(file(of: lesson).shownPath): \(error).",
        hint: "To start afresh, run: swift run lessons reset \(lesson)")
    }
  }

  func isUntouched(_ lesson: Int) -> Bool {
    (try? answer(to: lesson) == Self.starter(of: lesson)) ?? false
  }

  /// Puts the starter back, and returns where the student's work is kept, if there was any.
  func reset(_ lesson: Int) throws -> URL? {
    let starter = try Self.starter(of: lesson)
    guard !isUntouched(lesson) else { return nil }
    let copy = file(of: lesson).exists ? try keepCopy(of: file(of: lesson)) : nil
    try starter.write(to: file(of: lesson), options: .atomic)
    return copy
  }

  /// Copies a file into the state folder, under the first number that is free.
  func keepCopy(of file: URL) throws -> URL {
    let name = file.deletingPathExtension().lastPathComponent
    var number = 1
    while try stateFile("\(name)-\(number).\(file.pathExtension)").exists { number += 1 }
    let copy = try stateFile("\(name)-\(number).\(file.pathExtension)")
    // This throws sooner than overwrite a copy that another process has just made.
    try FileManager.default.copyItem(at: file.resolvingSymlinksInPath(), to: copy)
    return copy
  }

  private static func starter(of lesson: Int) throws -> Data {
    Data(try CourseFile("Starters/Exercise\(lesson).swift").text().utf8)
  }
}
