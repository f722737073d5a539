import Foundation
import TestSupport
import Testing

/// Makes variants of `lessons` from the objects that are already built, which takes seconds.
enum CourseBuild {
  static let sources = Repository.root.appending(path: "Demo/Lessons")
  private static let products = Executable.productsFolder
  private static let linkList = products.appending(path: "lessons.product/Objects.LinkFileList")

  static var isLinkable: Bool { FileManager.default.fileExists(atPath: linkList.path) }

  /// Compiles `files`, and links them with the objects of `lessons` that they do not replace.
  static func link(
    _ files: [URL], in folder: TemporaryFolder, flags: [String] = [],
    replacing isReplaced: (Substring) -> Bool
  ) async throws -> Executable {
    let program = folder.file("program")
    let objects = try String(contentsOf: linkList, encoding: .utf8)
      .split(separator: "\n").filter { !isReplaced($0) }.joined(separator: "\n")
    let list = try folder.write(objects, to: "objects")
    let build = try await #require(Executable.system("swiftc")).run(
      files.map(\.path) + flags + [
        "@" + list.path, "-lcrypto", "-o", program.path,
        "-swift-version", "6", "-suppress-warnings", "-wmo",
        "-I", products.appending(path: "Modules").path,
        "-I", Repository.root.appending(path: "Sources/COpenSSL").path,
        "-module-cache-path", products.appending(path: "ModuleCache").path,
      ], timeout: .seconds(600))
    try #require(build.status == 0, "\(build.errors)")
    return Executable(url: program)
  }
}
