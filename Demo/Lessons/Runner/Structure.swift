/// Who knows whom in a lesson: boxes on a grid two columns wide, and arrows between them.
struct Structure: Sendable {
  enum Column: Double, Sendable {
    case left = 0
    case middle = 0.5
    case right = 1
  }

  /// What an arrow says of the box that it leaves.
  enum Link: String, CaseIterable, Sendable {
    case uses, weak, conforms

    var meaning: String {
      switch self {
      case .uses: "holds or calls"
      case .weak: "holds weakly"
      case .conforms: "conforms to"
      }
    }
  }

  struct Box: Sendable {
    let name: String
    let role: String
    let column: Column
    let row: Int

    init(_ name: String, _ role: String, _ column: Column, row: Int) {
      (self.name, self.role, self.column, self.row) = (name, role, column, row)
    }

    func uses(_ other: Box, _ label: String) -> Arrow { Arrow(self, other, .uses, label) }
    func holdsWeakly(_ other: Box, _ label: String) -> Arrow { Arrow(self, other, .weak, label) }
    func conforms(to other: Box) -> Arrow { Arrow(self, other, .conforms, "is a") }
  }

  struct Arrow: Sendable {
    let start: Box
    let end: Box
    let link: Link
    let label: String

    fileprivate init(_ start: Box, _ end: Box, _ link: Link, _ label: String) {
      (self.start, self.end, self.link, self.label) = (start, end, link, label)
    }
  }

  /// What to notice.
  let caption: String
  let arrows: [Arrow]

  init(_ caption: String, arrows: () -> [Arrow]) {
    self.caption = caption
    self.arrows = arrows()
  }

  /// The boxes that the arrows join, each once.
  var boxes: [Box] {
    var seen: Set<String> = []
    return arrows.flatMap { [$0.start, $0.end] }.filter { seen.insert($0.name).inserted }
  }
}
