/// Light or dark.
public enum ColorScheme: CaseIterable, Sendable { case light, dark }

/// A color, as apps give one to each of their plans. It can be compared, and is never drawn.
public struct Color: Hashable, Sendable, CustomStringConvertible {
  public let description: String

  public init(_ name: String) { description = name }

  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
    description = "rgba(\(red), \(green), \(blue), \(opacity))"
  }

  public func opacity(_ opacity: Double) -> Self { Self("\(self) at \(opacity)") }

  public static let accentColor: Self = Self("accentColor")
  public static let primary: Self = Self("primary")
  public static let secondary: Self = Self("secondary")
  public static let clear: Self = Self("clear")
  public static let black: Self = Self("black")
  public static let white: Self = Self("white")
  public static let gray: Self = Self("gray")
  public static let red: Self = Self("red")
  public static let orange: Self = Self("orange")
  public static let yellow: Self = Self("yellow")
  public static let green: Self = Self("green")
  public static let mint: Self = Self("mint")
  public static let teal: Self = Self("teal")
  public static let cyan: Self = Self("cyan")
  public static let blue: Self = Self("blue")
  public static let indigo: Self = Self("indigo")
  public static let purple: Self = Self("purple")
  public static let pink: Self = Self("pink")
  public static let brown: Self = Self("brown")
}
