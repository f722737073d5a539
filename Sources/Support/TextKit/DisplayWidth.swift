extension StringProtocol {
  /// How many columns a terminal gives the text.
  package var displayWidth: Int { reduce(0) { $0 + $1.displayWidth } }
}

extension Character {
  /// How many columns a terminal gives the character. `wcwidth` would depend on the C locale.
  package var displayWidth: Int {
    if isASCII { return 1 }
    let isEmoji = unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" }
    return isEmoji ? 2 : unicodeScalars.reduce(0) { $0 + $1.displayWidth }
  }
}

extension Unicode.Scalar {
  fileprivate var displayWidth: Int {
    if [.nonspacingMark, .enclosingMark, .format].contains(properties.generalCategory) { return 0 }
    switch value {
    case 0x1160...0x11FF:
      // The vowel and final of a decomposed Hangul syllable share its first letter's cell.
      return 0
    case 0x1100...0x115F, 0x2E80...0x303E, 0x3041...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF,
      0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x20000...0x3FFFD:
      return 2
    default:
      return 1
    }
  }
}
