import TerminalKit
import TextKit

/// One wallpaper at full size, with its variants, actions and tags.
@MainActor
final class DetailPage: Page {
  private typealias Button = (label: String, press: () -> Void)

  let isOverlay: Bool = false
  let hints: [Hint] = [
    ("Left/Right", "variant"), ("Tab", "next button"), ("Enter", "press"), ("f", "favourite"),
    ("Esc", "back"), ("d", "trace"), ("?", "help"),
  ]

  private let wallpaper: Wallpaper
  private let context: PageContext
  private var variantIndex: Int = 0
  private var buttonIndex: Int = 0

  init(_ wallpaper: Wallpaper, context: PageContext) {
    self.wallpaper = wallpaper
    self.context = context
  }

  var title: String { wallpaper.title }
  var summary: [String] { [context.shop.describe(wallpaper) + ".", variantLabel + "."] }
  var focus: String {
    "\(buttons[buttonIndex].label), button \(buttonIndex + 1) of \(buttons.count)."
  }

  private var variant: Wallpaper.Variant { wallpaper.variants[variantIndex] }

  private var variantLabel: String {
    "\(variant.name), variant \(variantIndex + 1) of \(wallpaper.variants.count)"
  }

  private var buttons: [Button] {
    let tags: [Button] = ([wallpaper.collection] + wallpaper.tags).map { [context] tag in
      ("#\(tag)", { context.open(.gallery(title: "#\(tag)") { $0.hasTag(tag) }) })
    }
    return [(context.shop.isLocked(wallpaper) ? "Unlock" : "Save", save), ("Set", set)] + tags
  }

  func handle(_ key: Key) -> Bool {
    switch key.asArrow {
    case .left: variantIndex.cycle(by: -1, count: wallpaper.variants.count)
    case .right: variantIndex.cycle(by: 1, count: wallpaper.variants.count)
    case .tab, .down: buttonIndex.cycle(by: 1, count: buttons.count)
    case .backTab, .up: buttonIndex.cycle(by: -1, count: buttons.count)
    case .enter: buttons[buttonIndex].press()
    case "s": save()
    case "f": context.toggleFavourite(wallpaper)
    default: return false
    }
    return true
  }

  func scroll(by step: Int) { variantIndex.cycle(by: step, count: wallpaper.variants.count) }

  func draw(on canvas: inout Canvas, theme: Theme) -> [Target] {
    let area = canvas.bounds.inset(x: 1)
    let picture = Size(width: area.width, height: area.height - 2)
    canvas.draw(context.previews.preview(of: variant.picture, size: picture), at: area)

    let caption = area.row(picture.height)
    let label = wallpaper.variants.count > 1 ? "‹ \(variantLabel) ›" : variant.name
    canvas.write(label, in: caption, style: theme.text)
    canvas.write(
      context.shop.marks(for: wallpaper), in: caption, style: theme.notice, aligned: .right)

    let back = Rect(x: area.x, y: caption.y, width: 2, height: 1)
    var targets = [
      Target(area: Rect(x: area.x, width: area.width, height: caption.maxY)) { self.scroll(by: 1) },
      Target(area: back) { self.scroll(by: -1) },
    ]
    let labels = buttons.map { " \($0.label) " }
    let focusedEnd = labels[...buttonIndex].reduce(0) { $0 + $1.displayWidth + 1 }
    var x = area.x - max(focusedEnd - area.width, 0)
    for (index, label) in labels.enumerated() {
      let place = Rect(x: x, y: caption.maxY, width: label.displayWidth, height: 1)
      canvas.write(label, in: place, style: index == buttonIndex ? theme.focused : theme.strong)
      x = place.maxX + 1
      targets.append(
        Target(area: place) {
          self.buttonIndex = index
          self.buttons[index].press()
        })
    }
    return targets
  }

  private func save() {
    context.open(
      context.shop.isLocked(wallpaper) ? .paywall(for: wallpaper) : .save(wallpaper, variant))
  }

  private func set() {
    guard !context.shop.isLocked(wallpaper) else { return context.open(.paywall(for: wallpaper)) }
    context.perform { [context, wallpaper, variant] in
      try await context.shop.setDesktop(to: wallpaper, variant, size: nil)
    }
  }
}

extension Int {
  /// Steps through `0..<count`, going round at the ends.
  mutating func cycle(by step: Int, count: Int) {
    self = count > 0 ? (self + step + count) % count : 0
  }
}
