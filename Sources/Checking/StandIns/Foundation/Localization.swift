import Foundation

/// Text that would be looked up in a string catalog. None is compiled, so it stays as written.
public protocol LocalizableText: ExpressibleByStringInterpolation, Hashable, Sendable
where StringLiteralType == String, StringInterpolation == LocalizedInterpolation {
  init(_ text: String)
}

extension LocalizableText {
  public init(stringLiteral text: String) { self.init(text) }

  public init(stringInterpolation: LocalizedInterpolation) { self.init(stringInterpolation.text) }
}

/// Puts values into localizable text.
public struct LocalizedInterpolation: StringInterpolationProtocol {
  fileprivate var text = ""

  public init(literalCapacity: Int, interpolationCount: Int) {
    text.reserveCapacity(literalCapacity)
  }

  public mutating func appendLiteral(_ literal: String) { text += literal }

  public mutating func appendInterpolation(_ value: some Any) { text += String(describing: value) }

  public mutating func appendInterpolation(_ value: some CVarArg, specifier: String) {
    text += String(format: specifier, value)
  }

  public mutating func appendInterpolation<Style: FormatStyle>(
    _ value: Style.FormatInput, format: Style
  ) where Style.FormatOutput == String {
    text += format.format(value)
  }
}

/// Localizable text, to be looked up later.
public struct LocalizedStringResource: LocalizableText, Codable, CustomStringConvertible {
  public let key: String
  public let description: String

  public init(_ text: String) { (key, description) = (text, text) }

  public init(
    _ key: String, defaultValue: String.LocalizationValue? = nil, table: String? = nil,
    locale: Locale = .current, bundle: Bundle? = nil, comment: StaticString? = nil
  ) {
    (self.key, description) = (key, defaultValue?.text ?? key)
  }
}

extension String {
  /// The argument of `String(localized:)`.
  public struct LocalizationValue: LocalizableText {
    fileprivate let text: String

    public init(_ text: String) { self.text = text }
  }

  public init(
    localized value: LocalizationValue, table: String? = nil, bundle: Bundle? = nil,
    locale: Locale = .current, comment: StaticString? = nil
  ) {
    self = value.text
  }

  public init(
    localized key: StaticString, defaultValue: LocalizationValue, table: String? = nil,
    bundle: Bundle? = nil, locale: Locale = .current, comment: StaticString? = nil
  ) {
    self = defaultValue.text
  }

  @_disfavoredOverload
  public init(localized resource: LocalizedStringResource) { self = resource.description }
}
