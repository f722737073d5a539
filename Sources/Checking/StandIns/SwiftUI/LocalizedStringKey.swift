import StandInFoundation

/// Localizable text for a label.
public struct LocalizedStringKey: LocalizableText {
  private let text: String

  public init(_ text: String) { self.text = text }
}
