/// An argument known by its position. Only a command's last operands may be optional or repeated.
package struct Operand: Sendable {
  let name: String
  let help: String
  let isRequired: Bool
  let isRepeated: Bool

  /// Exactly one word.
  package static func required(_ name: String, _ help: String) -> Operand {
    Operand(name: name, help: help, isRequired: true, isRepeated: false)
  }

  /// One word or none.
  package static func optional(_ name: String, _ help: String) -> Operand {
    Operand(name: name, help: help, isRequired: false, isRepeated: false)
  }

  /// All the remaining words: at least one, unless `required` is false.
  package static func repeated(_ name: String, _ help: String, required: Bool = true) -> Operand {
    Operand(name: name, help: help, isRequired: required, isRepeated: true)
  }

  var label: String {
    let label = isRepeated ? name + "..." : name
    return isRequired ? label : "[\(label)]"
  }
}
