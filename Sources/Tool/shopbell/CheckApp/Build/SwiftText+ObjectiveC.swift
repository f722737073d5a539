extension SwiftText {
  /// The same code in words that compile without Objective-C.
  var withoutObjectiveC: SwiftText {
    withSelectorsAsValues.withoutDescriptionsInExtensions
      .replacing(#"(?<!\w)@(?:objcMembers|nonobjc|IBAction|IBOutlet|objc(?:\([\w:]*\))?)(?!\w)"#) {
        _ in ""
      }
      // Only a method of Objective-C's may be overridden with another isolation.
      .replacing(#"^(?!.*nonisolated)(.*)\b(override\s+func\s+(?:copy|mutableCopy)\(\))"#) {
        "\($0[0])nonisolated \($0[1])"
      }
  }

  /// Turns `#selector(tick)` into `Selector("tick", Self.tick)`, which holds no object.
  private var withSelectorsAsValues: SwiftText {
    replacing(#"#selector\(\s*(?:([\w.]+)\.)?(\w+)(\([\w:]*\))?\s*\)"#) { groups in
      let (owner, name, labels) = (groups[0], groups[1], groups[2])
      let isType = owner.split(separator: ".").last?.first?.isUppercase == true
      let type =
        ["", "self"].contains(owner) ? "Self" : isType ? owner : "Swift.type(of: \(owner))"
      return "Selector(\"\(name)\", \(type).\(name)\(labels))"
    }
  }

  /// An extension cannot override on Linux. These two overrides change only what is logged.
  private var withoutDescriptionsInExtensions: SwiftText {
    let head = #"override\s+(?:\w+\s+)?var\s+(?:description|debugDescription)\b"#
    let extensions = declarations(headed: #"extension\s"#)
    return removing(declarations(headed: head).filter { extensions.contains(where: $0.isInside) })
  }
}
