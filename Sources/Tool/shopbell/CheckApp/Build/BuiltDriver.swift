import CommandLineKit
import Foundation
import ShopbellSimulator

/// The executable that holds the app's files and the driver.
struct BuiltDriver {
  let executable: URL
  /// Whether the app may send a JWS somewhere, which nothing shows once it runs.
  private(set) var readsSignedData: Bool = false

  /// Compiles the command's files, unless they are one executable or were compiled before.
  init(for call: Invocation, catalog: Catalog, bundleId: String) throws {
    let paths = call.operands("FILE")
    if paths.count == 1, case let file = URL(filePath: paths[0]), Self.isProgram(file) {
      executable = file
      return
    }
    let settings = try CompilerSettings(call)
    let sources = try Self.sources(at: paths, for: call, catalog: catalog)
    readsSignedData = sources.files.contains { $0.source.code.contains("jwsRepresentation") }

    let toolchain = try Toolchain()
    let runtime = try AppRuntime(toolchain: toolchain, errors: call.errors)
    let copies = LinuxCopies(sources: sources, modules: try runtime.modules(for: sources.platform))
    for note in copies.notes { call.warn(note) }
    let files = sources.files.map(\.url)
    let key = files.map(\.path) + settings.arguments + [bundleId]
    let build = try KeptBuild(kind: "app", key: key.joined(separator: "\n"))
    executable = build.folder.appending(path: "driver")
    let command =
      [
        "swiftc", "-module-name", "CheckedApp", "-parse-as-library", "-whole-module-optimization",
        "-package-name", "app", "-Onone", "-diagnostic-style", "llvm", "-o", executable.path,
      ] + settings.arguments + runtime.compilerArguments(for: sources.platform)
    let tool = URL(filePath: "/proc/self/exe")
    try build.update(
      settings: [toolchain.identity] + command, files: files + [runtime.library, tool]
    ) {
      call.errors.showProgress("compiling \(files.count.counting("file"))")
      let written = try copies.write(to: build.folder.appending(path: "copies"))
      let (status, output) = try Toolchain.run(command + written.map(\.path))
      call.errors.clearProgress()
      guard status != 0 else { return try Self.writeInfo(bundleId: bundleId, in: build.folder) }
      for line in CompileFailure(output: output, sources: sources).lines {
        call.errors.line(line.terminalSafe)
      }
      throw CommandError("the app's files did not compile")
    }
  }

  private static func sources(at paths: [String], for call: Invocation, catalog: Catalog) throws
    -> AppSources
  {
    let sources = try AppSources(paths: paths)
    for file in sources.leftOut {
      let part = sources.files.contains { $0.url == file.url } ? "the @main type of " : ""
      call.warn(
        "left out \(part)\(file.url.lastPathComponent.terminalSafe), which starts the app. "
          + "The driver's init() must do what it does for purchases")
    }
    guard sources.files.contains(where: \.isDriver) else {
      call.output.write(DriverTemplate(sources: sources, catalog: catalog).text)
      call.output.flush()
      throw CommandError(
        "none of the files is a driver. Save the one above as Driver.swift, fill it in, and add it")
    }
    return sources
  }

  /// `Bundle.main` reads this file, and apps unwrap its values by force.
  private static func writeInfo(bundleId: String, in folder: URL) throws {
    let info = [
      "CFBundleIdentifier": bundleId, "CFBundleName": "App", "CFBundleDisplayName": "App",
      "CFBundleShortVersionString": "1.0", "CFBundleVersion": "1",
    ]
    try PropertyListEncoder().encode(info).write(to: folder.appending(path: "Info.plist"))
  }

  private static func isProgram(_ file: URL) -> Bool {
    (try? FileHandle(forReadingFrom: file).read(upToCount: 4)) == Data("\u{7F}ELF".utf8)
  }
}
