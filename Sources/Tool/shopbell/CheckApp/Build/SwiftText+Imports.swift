extension SwiftText {
  /// Its groups are all that comes before the module's name, that name, and any path after it.
  private static let importPattern: String =
    "(\(declarationStart)"
    + #"import[ \t]+(?:(?:class|struct|enum|protocol|typealias|func|var|let)"#
    + #"[ \t]+)?)(\w+)([\w.]*)[ \t]*;?"#

  var importedModules: Set<String> { Set(matches(of: Self.importPattern).map { $0.groups[1] }) }

  /// Drops the imports of these modules. An empty module in their place would make `canImport` true.
  func withoutImports(of modules: Set<String>) -> SwiftText {
    removing(matches(of: Self.importPattern).filter { modules.contains($0.groups[1]) })
  }

  /// Turns `import os.log` into `import os`, because a stand-in has no submodules.
  var withWholeModuleImports: SwiftText {
    replacing(#"\bimport[ \t]+(\w+)\.[\w.]+"#) { "import \($0[0])" }
  }
}
