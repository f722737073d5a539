import Foundation

/// The compiler's errors, and for each missing name whose it is and what to do about it.
struct CompileFailure {
  private static let errorLimit: Int = 12
  /// How many entries of the project's folder are looked at for a name's definition.
  private static let searchLimit: Int = 20_000
  private static let viewNames: Set<Substring> = [
    "View", "Text", "Button", "VStack", "HStack", "ZStack", "List", "Image", "ViewModifier", "App",
    "Scene", "ViewBuilder", "Spacer", "Font", "ProductView", "StoreView", "SubscriptionStoreView",
  ]

  let output: String
  let sources: AppSources

  var lines: [String] {
    var seen: Set<Substring> = []
    let all = output.split(separator: "\n")
    let errors = all.filter { $0.contains("error:") && seen.insert($0).inserted }
    let shown = (errors.isEmpty ? all : errors).prefix(Self.errorLimit).map(String.init)
    let more = errors.count > shown.count ? ["(and \(errors.count - shown.count) more)"] : []
    let advice = advice(for: errors).map { "  - \($0)" }
    let here = FileManager.default.currentDirectoryPath + "/"
    return (shown + more + (advice.isEmpty ? [] : ["", "What to do:"] + advice + [""]))
      .map { here == "//" ? $0 : $0.replacing(here, with: "") }
  }

  private func advice(for errors: [Substring]) -> [String] {
    let nearby = nearbyFiles()
    var seen: Set<String> = []
    return errors.prefix(200).compactMap { advice(for: $0, nearby) }
      .filter { seen.insert($0).inserted }
  }

  private func advice(for error: Substring, _ nearby: [AppSources.File]) -> String? {
    let file = URL(filePath: String(error.prefix { $0 != ":" })).lastPathComponent
    if let name = error.firstMatch(of: /(?:cannot find (?:type )?|unknown attribute )'(\w+)'/)?.1 {
      return advice(forName: name, in: file, nearby)
    }
    if let name = error.firstMatch(of: /has no member '(\w+)'/)?.1 {
      return definition(of: name, among: nearby).map { "\(name) may be the app's, from \($0)." }
    }
    if error.contains("Objective-C") || error.contains("#selector") {
      return "Linux has no Objective-C. In \(file), put that code in #if canImport(ObjectiveC)."
    }
    if error.contains("placeholder") { return "Fill in each <#placeholder#> in \(file)." }
    guard error.contains("actor-isolated") else { return nil }
    return "If the project isolates to the main actor by default, add --main-actor."
  }

  private func advice(forName name: Substring, in file: String, _ nearby: [AppSources.File])
    -> String
  {
    if let path = definition(of: name, among: nearby) {
      return "\(name) is the app's. Add \(path), or stub it in a file of your own."
    }
    if Self.viewNames.contains(name) {
      return "\(file) uses \(name) outside a view, and views have no stand-in. Stub it."
    }
    let owner =
      name.starts(with: /k?(NS|UI|SK|CK|CF|CG|WK|AV|UN|LA|AS|MF|Sec)[A-Z]/)
      ? "is Apple's, and has no stand-in" : "is in no file nearby, so it is Apple's or a package's"
    return "\(name) \(owner). Stub it in a file of your own."
  }

  private func definition(of name: Substring, among files: [AppSources.File]) -> String? {
    let users = files.filter { $0.source.code.contains(name) }
    // Any file may have a local variable or an override of that name.
    let kinds = [
      "class|struct|enum|protocol|actor|typealias", "(?<!override )func|static let|static var|case",
    ]
    return kinds.lazy.compactMap { kind in
      users.first { $0.source.contains("\\b(\(kind))\\s+\(name)\\b") }
    }
    .first?.url.path
  }

  /// The Swift files of the same project that were not compiled.
  private func nearbyFiles() -> [AppSources.File] {
    let first = sources.files.first { !$0.isDriver } ?? sources.files[0]
    let above = sequence(first: first.url) { $0.deletingLastPathComponent() }
    let folders = Array(above.dropFirst().prefix(5))
    let project = folders.first { folder in
      let names = (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
      return names.contains { $0 == ".git" || $0 == "Package.swift" || $0.hasSuffix(".xcodeproj") }
    }
    let compiled = Set(sources.files.map(\.url.path))
    let files = (project ?? folders[1]).filesBelow(limit: Self.searchLimit) {
      $0.pathExtension == "swift" && !compiled.contains($0.path)
    }
    return files.compactMap { try? AppSources.File(reading: $0) }
  }
}
