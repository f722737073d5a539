import Foundation
import Synchronization

/// A real picture, in the form that its terminal takes.
package final class Image: Sendable, Equatable {
  enum Content {
    case png(Data)
    case indexed(IndexedPixels)
  }

  private static let lastId: Atomic<Int> = Atomic(0)

  let id: Int = lastId.add(1, ordering: .relaxed).newValue
  /// In cells.
  let size: Size
  let cellSize: Size
  let content: Content

  /// `pixels` are RGB, and fill `size` cells. `png` encodes them, for a terminal that wants that.
  package init(size: Size, pixels: [UInt8], graphics: Graphics, png: () throws -> Data) rethrows {
    self.size = size
    cellSize = graphics.cellSize
    content =
      switch graphics.method {
      case .kitty: .png(try png())
      case .sixel(let colors):
        .indexed(IndexedPixels(pixels, width: size.width * cellSize.width, colors: colors))
      }
  }

  var png: Data? { if case .png(let png) = content { png } else { nil } }

  package static func == (a: Image, b: Image) -> Bool { a === b }
}

/// A block of an image's cells, and where on the screen it shows.
struct ImagePart: Equatable {
  let image: Image
  var source: Rect
  let place: Point

  /// ``source`` in pixels.
  var pixels: Rect {
    let cell = image.cellSize
    return Rect(
      x: source.x * cell.width, y: source.y * cell.height, width: source.width * cell.width,
      height: source.height * cell.height)
  }
}

extension Canvas {
  /// Each cell holds its share of the image, so whatever is drawn over it or cuts it off hides that
  /// share, just as it would hide text.
  package init(_ image: Image) {
    let cells = (0..<image.size.width * image.size.height).map { index in
      let position = Point(x: index % image.size.width, y: index / image.size.width)
      return Cell(
        character: " ", style: Style(0x202020, on: 0x202020),
        share: Cell.Share(image: image, position: position))
    }
    self.init(size: image.size, cells: cells)
  }

  /// What shows of the images and is not the same in `previous`, in few rectangles.
  func imageParts(changedSince previous: Canvas? = nil) -> [ImagePart] {
    var parts: [ImagePart] = []
    for run in (0..<size.height).flatMap({ runs(inRow: $0, changedSince: previous) }) {
      if let above = parts.lastIndex(where: { $0.next == run }) {
        let source = parts[above].source
        parts[above].source = Rect(
          x: source.x, y: source.y, width: source.width, height: source.height + 1)
      } else {
        parts.append(run)
      }
    }
    return parts
  }

  private func runs(inRow y: Int, changedSince previous: Canvas?) -> [ImagePart] {
    var runs: [ImagePart] = []
    for x in 0..<size.width {
      guard let share = self[x, y].share, share != previous?[x, y].share else { continue }
      let from = share.position
      if let last = runs.last, last.image === share.image, last.place.x + last.source.width == x,
        from == Point(x: last.source.maxX, y: last.source.y), last.canWiden
      {
        runs[runs.count - 1].source = Rect(
          x: last.source.x, y: from.y, width: last.source.width + 1, height: 1)
      } else {
        let source = Rect(x: from.x, y: from.y, width: 1, height: 1)
        runs.append(ImagePart(image: share.image, source: source, place: Point(x: x, y: y)))
      }
    }
    return runs
  }
}

extension ImagePart {
  /// In pixels. xterm cuts off a picture past this.
  private static let longestSide: Int = 1000

  fileprivate var canWiden: Bool { pixels.width + image.cellSize.width <= Self.longestSide }

  /// The row that would continue this part downwards, if it may grow.
  fileprivate var next: ImagePart? {
    guard pixels.height + image.cellSize.height <= Self.longestSide else { return nil }
    return ImagePart(
      image: image, source: source.row(source.height),
      place: Point(x: place.x, y: place.y + source.height))
  }
}
