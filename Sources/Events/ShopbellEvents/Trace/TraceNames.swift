/// The name of a value's dynamic type, without its module.
func typeName(of value: Any) -> String { String(describing: type(of: value)) }

func traceLabel(of event: Any) -> String {
  (event as? any Event)?.traceLabel ?? (event as? any MainActorEvent)?.traceLabel
    ?? typeName(of: event)
}

/// A delegate's answer in words that are the same on every run. Objects may describe themselves by
/// address, and sets and dictionaries in any order, so compound values are given by type.
func traceText(ofAnswer answer: Any) -> String {
  let mirror = Mirror(reflecting: answer)
  switch mirror.displayStyle {
  case .optional:
    return mirror.children.first.map { traceText(ofAnswer: $0.value) } ?? "nil"
  case .enum:
    return mirror.children.first?.label ?? String(describing: answer)
  case .collection, .set, .dictionary:
    return mirror.children.count == 1 ? "1 item" : "\(mirror.children.count) items"
  default:
    if answer is Void { return "done" }
    let isSimple = answer is any LosslessStringConvertible || answer is any Numeric
    return isSimple ? String(describing: answer) : typeName(of: answer)
  }
}

extension String {
  /// The text on one line, with nothing in it that a terminal would obey.
  var printable: String {
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      switch scalar.properties.generalCategory {
      case .control, .lineSeparator, .paragraphSeparator: " "
      default: scalar.properties.isBidiControl ? " " : scalar
      }
    }
    return String(UnicodeScalarView(scalars))
  }
}
