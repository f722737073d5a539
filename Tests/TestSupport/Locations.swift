import Foundation

/// The checkout that the tests were built from.
public enum Repository {
  /// The folder that holds Package.swift.
  public static let root: URL = URL(filePath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()
}

/// Real files from other projects, which are not part of this one.
///
/// Tests that need them say `.enabled(if: Corpus.url != nil)`, and so report a skip.
public enum Corpus {
  /// The folder that `SHOPBELL_CORPUS` names, if it is set.
  public static let url: URL? = ProcessInfo.processInfo.environment["SHOPBELL_CORPUS"]
    .flatMap { $0.isEmpty ? nil : URL(filePath: $0, directoryHint: .isDirectory) }
}
