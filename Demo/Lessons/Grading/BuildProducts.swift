import CommandLineKit
import Foundation

/// The folder in which SwiftPM built this program, and with it the libraries that exercises use.
struct BuildProducts {
  private static let linkList: String = "lessons.product/Objects.LinkFileList"

  let folder: URL

  init() throws {
    let beside = Bundle.main.executableURL?.resolvingSymlinksInPath().deletingLastPathComponent()
    let usual = ["debug", "release"].map { Checkout.root.appending(path: ".build/\($0)") }
    let found = ([beside].compactMap { $0 } + usual).first {
      $0.appending(path: Self.linkList).exists
    }
    guard let found else {
      throw CommandError(
        "cannot find the libraries that this program was built with. Run it from a checkout "
          + "with 'swift run lessons'.")
    }
    folder = found.resolvingSymlinksInPath()
  }

  /// What `swiftc` needs to import and link the libraries.
  func compilerArguments(keepingFilesIn scratch: ScratchFolder) throws -> [String] {
    let objects = try String(contentsOf: folder.appending(path: Self.linkList), encoding: .utf8)
      .split(separator: "\n").filter { !$0.contains(/\/lessons\.build\/|\/lessons\.o/) }
    let list = try scratch.write(objects.joined(separator: "\n"), to: "objects")
    var arguments = [
      "@" + list.path, "-lcrypto", "-I", folder.appending(path: "Modules").path,
      "-I", Checkout.root.appending(path: "Sources/CLibraries/COpenSSL").path,
      "-module-cache-path", folder.appending(path: "ModuleCache").path,
    ]
    #if os(macOS)
      for homebrew in ["/opt/homebrew/opt/openssl@3", "/usr/local/opt/openssl@3"] {
        arguments += ["-I", "\(homebrew)/include", "-L", "\(homebrew)/lib"]
      }
    #endif
    return arguments
  }

  /// The command that builds another of the package's products into this folder.
  func command(building product: String) -> [String] {
    let scratch = folder.deletingLastPathComponent().deletingLastPathComponent()
    return [
      "swift", "build", "--product", product, "--package-path", Checkout.root.path,
      "--scratch-path", scratch.path, "--configuration", folder.lastPathComponent,
    ]
  }
}
