import ShopbellEvents
import TerminalKit
import WallpaperArt

/// Supplies pictures as terminal cells: a blur at once, and the real thing when it has loaded.
///
/// Results go into a cache under the picture and size that were asked for, and never to a tile.
/// Each frame looks its pictures up afresh, so a late one cannot land in the wrong place.
@MainActor
final class PreviewLoader {
  private struct Request: Hashable {
    let identity: String
    let size: Size
  }

  private static let mostAtOnce: Int = 3
  /// In cells: several screens, and a few megabytes.
  private static let capacity: Int = 100_000

  private let depth: ColorDepth
  private let center: EventCenter
  private let loaded: () -> Void
  private var cache: BoundedCache<Request, (canvas: Canvas, isFinal: Bool)> = .init(
    capacity: capacity)
  private var wanted: [(request: Request, picture: any Picture)] = []
  private var loading: Set<Request> = []

  init(depth: ColorDepth, center: EventCenter, loaded: @escaping () -> Void) {
    self.depth = depth
    self.center = center
    self.loaded = loaded
  }

  func preview(of picture: any Picture, size: Size) -> Canvas {
    let request = Request(identity: picture.identity, size: size)
    let cached = cache.value(for: request)
    if cached?.isFinal != true { wanted.append((request, picture)) }
    if let cached { return cached.canvas }
    let blur = placeholder(for: picture, size: size)
    cache.insert((blur, false), for: request, cost: size.width * size.height)
    return blur
  }

  /// Starts on what the frame just drawn lacked. Tiles that have scrolled away are never loaded.
  func loadWhatWasDrawn() {
    for (request, picture) in wanted where loading.count < Self.mostAtOnce {
      if loading.insert(request).inserted { Task { await load(picture, for: request) } }
    }
    wanted = []
  }

  private func load(_ picture: any Picture, for request: Request) async {
    let size = request.size
    var canvas: Canvas
    do {
      canvas = try await picture.cells(size, depth: depth)
    } catch {
      canvas = placeholder(for: picture, size: size)
      canvas.write(
        " no picture ", in: canvas.bounds.row(size.height / 2),
        style: Style(0xffffff, on: 0x303030),
        aligned: .center)
      center.post(Warning(text: "\(error)"), from: self)
    }
    cache.insert((canvas, true), for: request, cost: size.width * size.height)
    loading.remove(request)
    loaded()
  }

  private func placeholder(for picture: any Picture, size: Size) -> Canvas {
    guard let blur = picture.blurHash?.bitmap(PixelSize(width: size.width, height: size.height))
    else { return Canvas(size: size, style: Style(0x505050, on: 0x505050)) }
    return Canvas(size: size, cellColors: blur.bytes, depth: depth)
  }
}

extension Picture {
  /// The picture in terminal cells, made off the main thread.
  func cells(_ size: Size, depth: ColorDepth) async throws -> Canvas {
    let cell = Canvas.pixelsPerCell
    let bitmap = try await preview(
      PixelSize(width: size.width * cell.width, height: size.height * cell.height))
    return try await onWorkerThread { Canvas(size: size, pixels: bitmap.bytes, depth: depth) }
  }
}
