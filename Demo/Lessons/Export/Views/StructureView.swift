import Foundation

/// A lesson's structure, drawn in SVG. It is two boxes wide, so that it can be read on a phone.
struct StructureView {
  private typealias Point = SIMD2<Double>

  private static let boxSize = Point(212, 64)
  /// From one column to the next, and one row to the next.
  private static let pitch = Point(318, 140)
  private static let margin = 4.0

  let structure: Structure

  var markup: Markup {
    let lastRow = structure.boxes.map(\.row).max() ?? 0
    let size = Self.pitch * Point(1, Double(lastRow)) + Self.boxSize + 2 * Self.margin
    let links = Structure.Link.allCases.filter { structure.arrows.map(\.link).contains($0) }
    return """
      <figure class="structure">
      <svg viewBox="0 0 \(size.x) \(size.y)" role="img" aria-label="\(description)">
      \(structure.arrows.map(Self.arrow))\(structure.boxes.map(Self.box))</svg>
      <figcaption><p>\(structure.caption)</p><ul class="key">\(links.map(Self.key))</ul></figcaption>
      </figure>
      """
  }

  private var description: String {
    structure.arrows.map { "\($0.start.name) \($0.link.meaning) \($0.end.name): \($0.label)." }
      .joined(separator: " ")
  }

  private static func center(of box: Structure.Box) -> Point {
    pitch * Point(box.column.rawValue, Double(box.row)) + boxSize / 2 + margin
  }

  private static func box(_ box: Structure.Box) -> Markup {
    let (middle, corner) = (center(of: box), center(of: box) - boxSize / 2)
    return """
      <g class="box">
      <rect x="\(corner.x)" y="\(corner.y)" width="\(boxSize.x)" height="\(boxSize.y)" rx="12"/>
      <text class="name" x="\(middle.x)" y="\(middle.y - 4)">\(box.name)</text>
      <text x="\(middle.x)" y="\(middle.y + 19)">\(box.role)</text></g>

      """
  }

  private static func arrow(_ arrow: Structure.Arrow) -> Markup {
    let (start, end) = (center(of: arrow.start), center(of: arrow.end))
    let way = end - start
    // How much of the way lies inside a box, with a little air around it.
    let inside = ((boxSize / 2 + 4) / Point(abs(way.x), abs(way.y))).min()
    let label = (start + end) / 2 + Point(0, way.y == 0 ? -12 : 3)
    // A label breaks the shaft that it lies on.
    let width = way.y == 0 ? 0 : 9.5 * Double(arrow.label.count)
    return """
      \(shaft(arrow.link, from: start + way * inside, to: end - way * inside))
      <rect x="\(label.x - width / 2)" y="\(label.y - 16)" width="\(width)" height="22"/>
      <text class="label" x="\(label.x)" y="\(label.y)">\(arrow.label)</text>

      """
  }

  private static func shaft(_ link: Structure.Link, from start: Point, to end: Point) -> Markup {
    let way = end - start
    let (length, degrees) = (hypot(way.x, way.y), atan2(way.y, way.x) * 180 / .pi)
    return """
      <g class="\(link.rawValue)" transform="translate(\(end.x) \(end.y)) rotate(\(degrees))">\
      <path class="shaft" d="M\(-length) 0H-12"/><path class="head" d="M-1 0l-12 -6v12z"/></g>
      """
  }

  private static func key(_ link: Structure.Link) -> Markup {
    let sample = shaft(link, from: Point(0, 8), to: Point(44, 8))
    return #"<li><svg viewBox="0 0 44 16" aria-hidden="true">\#(sample)</svg>\#(link.meaning)</li>"#
  }
}
