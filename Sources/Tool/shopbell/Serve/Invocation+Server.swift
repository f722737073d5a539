import CommandLineKit
import Foundation
import ShopbellServer
import ShopbellSimulator
import ShopbellStore

extension Option {
  static let defaultPort: Int = 8765

  /// The options of every command that runs a server.
  static func forServer(webhookHelp: String) -> [Option] {
    [
      .value("catalog", "FILE", "The .storekit file to sell from (required)"),
      .value("webhook", "URL", webhookHelp),
      .value("bundle-id", "ID", "The app's bundle id (default \(StoreSimulator.defaultBundleId))"),
      .value("environment", "NAME", "Sign as Sandbox (the default) or Production"),
      .value("app-id", "N", "The app's appAppleId (default \(AppIdentity.defaultAppleId))"),
      .value("port", "N", "The port to listen on; 0 picks one (default \(defaultPort))"),
      .value("host", "ADDRESS", "The address to listen on (default 127.0.0.1)"),
      .value("token", "TOKEN", "Guard the control routes; needed off loopback (or SHOPBELL_TOKEN)"),
      .value("allow-host", "NAME", "Accept this name in the Host header", repeatable: true),
      .value("public-url", "URL", "Where your backend reaches this server, for online checks"),
      .value("key", "[ID=]FILE", "Check API tokens and offers with this .p8 key", repeatable: true),
      .value("keys", "DIR", "Keep the signing keys here; servers may share them, and so one root"),
      .value("shared-secret", "TEXT", "The password of verifyReceipt (default: any)"),
      .value("webhook-timeout", "SECONDS", "How long your handler may take (default 10)"),
      .value("webhook-ca", "FILE", "Also trust these PEM certificates for https"),
    ]
  }
}

extension Invocation {
  private static let keySizeLimit: Int = 64 << 10
  /// JavaScript reads no larger whole number exactly.
  private static let largestAppId: Int = 1 << 53 - 1

  var serverToken: String? {
    value("token")
      ?? ProcessInfo.processInfo.environment["SHOPBELL_TOKEN"].flatMap { $0.isEmpty ? nil : $0 }
  }

  func serverCatalog() throws -> Catalog {
    guard let path = value("catalog") else {
      throw UsageError("--catalog is missing; give the .storekit file to sell from")
    }
    return try loadCatalog(path)
  }

  func serverOptions() throws -> ServerOptions {
    var options = ServerOptions()
    options.host = value("host") ?? options.host
    options.port = try integer("port", in: 0...65_535) ?? Option.defaultPort
    options.token = serverToken
    options.publicURL = try url("public-url")
    options.allowedHosts = values("allow-host")
    options.bundleId = value("bundle-id") ?? options.bundleId
    options.appAppleId =
      try integer("app-id", in: 1...Self.largestAppId).map(Int64.init) ?? options.appAppleId
    options.environment =
      try value("environment", expecting: "Sandbox or Production") { name in
        [StoreEnvironment.sandbox, .production].first {
          $0.rawValue.lowercased() == name.lowercased()
        }
      } ?? options.environment
    options.sharedSecret = try value("shared-secret", expecting: "some text") {
      $0.isEmpty ? nil : $0
    }
    options.webhook = try url("webhook")
    options.webhookRoots = value("webhook-ca").map { URL(filePath: $0) }
    options.webhookTimeout =
      try value("webhook-timeout", expecting: "a number of seconds from 0.01 to 3600") {
        Double($0).flatMap { (0.01...3600).contains($0) ? .seconds($0) : nil }
      } ?? options.webhookTimeout
    options.keyFolder = folder("keys") ?? folder("data")
    for argument in values("key") {
      let (id, path) = try Self.key(in: argument)
      options.developerKeys[id] = try Input(path, limit: Self.keySizeLimit).data
    }
    return options
  }

  func folder(_ name: String) -> URL? {
    value(name).map { URL(filePath: $0, directoryHint: .isDirectory) }
  }

  func url(_ name: String) throws -> URL? {
    try value(name, expecting: "a URL like http://127.0.0.1:3000/path") { URL(string: $0) }
  }

  /// App Store Connect names a key's file after its id, as in `SubscriptionKey_2X9R4HXF34.p8`.
  private static func key(in argument: String) throws -> (id: String, path: String) {
    let parts = argument.split(separator: "=", maxSplits: 1).map(String.init)
    if parts.count == 2 { return (parts[0], parts[1]) }
    let words = URL(filePath: argument).deletingPathExtension().lastPathComponent.split(
      separator: "_")
    guard words.count == 2, words[0].hasSuffix("Key") else {
      throw UsageError("the name of \(argument.quoted) holds no key id; write --key ID=FILE")
    }
    return (String(words[1]), argument)
  }
}
