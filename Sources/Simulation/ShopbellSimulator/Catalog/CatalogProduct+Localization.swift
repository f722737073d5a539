extension CatalogProduct {
  /// A product's texts in one language.
  public struct Localization: Sendable, Hashable, Codable {
    /// The locale, such as `en_US`, `de` or `zh_Hans`.
    public var locale: String
    /// The product's name.
    public var displayName: String
    /// The product's description.
    public var description: String

    /// Makes a localization.
    public init(locale: String = "en_US", displayName: String, description: String = "") {
      self.locale = locale
      self.displayName = displayName
      self.description = description
    }
  }

  /// The texts for `locale` or else for its language. Like Xcode, this never falls back to English.
  func localization(for locale: String) -> Localization? {
    let wanted = LocaleName(locale)
    return localizations.first { LocaleName($0.locale) == wanted }
      ?? localizations.first { LocaleName($0.locale).language == wanted.language }
  }
}

/// A locale's name, however its parts are cased and joined.
private struct LocaleName: Equatable {
  private let parts: [Substring]

  init(_ name: String) { parts = name.lowercased().split { $0 == "_" || $0 == "-" } }

  /// The written language. Chinese has two, which files name by script or by region.
  var language: Substring? {
    guard parts.first == "zh" else { return parts.first }
    let isTraditional = parts.count > 1 && ["hant", "tw", "hk", "mo"].contains(parts[1])
    return isTraditional ? "zh_hant" : "zh_hans"
  }
}
