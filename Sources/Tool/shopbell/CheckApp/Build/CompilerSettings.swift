import CommandLineKit

/// The build settings of an Xcode project that change what its code means.
struct CompilerSettings {
  static let options: [Option] = [
    .value("swift-version", "5|6", "The app's language mode (default 5)"),
    .flag("main-actor", "Isolate to the main actor by default, as new Xcode projects do"),
    .value("define", "NAME", "Set a compilation condition, such as DEBUG", repeatable: true),
  ]

  /// Xcode turns these on together with its default isolation, as "approachable concurrency".
  private static let approachableFeatures: [String] = [
    "NonisolatedNonsendingByDefault", "InferIsolatedConformances", "InferSendableFromCaptures",
    "GlobalActorIsolatedTypesUsability", "DisableOutwardActorInference",
  ]

  let arguments: [String]

  init(_ call: Invocation) throws {
    let version = try call.integer("swift-version", in: 5...6) ?? 5
    var arguments = ["-swift-version", "\(version)", "-enable-bare-slash-regex"]
    if call.has("main-actor") {
      arguments += ["-default-isolation", "MainActor"]
      arguments += Self.approachableFeatures.flatMap { ["-enable-upcoming-feature", $0] }
    }
    for name in call.values("define") {
      guard name.wholeMatch(of: /[A-Za-z_]\w*/) != nil else {
        throw UsageError("--define takes a name such as DEBUG, not \(name.quoted)")
      }
      arguments += ["-D", name]
    }
    self.arguments = arguments
  }
}
