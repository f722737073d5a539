extension String {
  /// The text with everything that could move the cursor, restyle the terminal or reorder a line
  /// spelled out, as in `\n` or `\u{1B}`.
  package var terminalSafe: String {
    replacingControls { scalar in
      switch scalar {
      case "\n": #"\n"#
      case "\r": #"\r"#
      case "\t": #"\t"#
      default: #"\u{"# + String(scalar.value, radix: 16, uppercase: true) + "}"
      }
    }
  }

  /// The text with each control character and direction override replaced.
  package func replacingControls(with replacement: (Unicode.Scalar) -> String) -> String {
    guard unicodeScalars.contains(where: \.isControl) else { return self }
    var result = ""
    for scalar in unicodeScalars {
      if scalar.isControl {
        result += replacement(scalar)
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  /// The text as a message shows it: in quotes, safe for a terminal, and cut short if it is long.
  package var quoted: String {
    let start = String(unicodeScalars.prefix(120))
    return "\"" + start.terminalSafe + (start.utf8.count < utf8.count ? "…\"" : "\"")
  }
}

extension Unicode.Scalar {
  fileprivate var isControl: Bool {
    switch value {
    case 0x20..<0x7F: false
    case ..<0x20, 0x7F...0x9F: true
    case 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}
