import ShopbellEvents
import TerminalKit

/// Supplies pictures for the terminal: a blur at once, and the real thing when it has loaded.
///
/// Results go into a cache under the picture and size that were asked for, and never to a tile.
/// Each frame looks its pictures up afresh, so a late one cannot land in the wrong place.
@MainActor
final class PreviewLoader {
  private struct Request: Hashable {
    let identity: String
    let size: Size
    let graphics: Graphics?
  }

  private struct Wanted: Event {
    let request: Request
    let picture: any Picture
  }

  /// Nil while pictures are drawn in block characters.
  var graphics: Graphics?

  /// A center of its own, or loading would bury the customer's story in the trace.
  private let loads: EventCenter = EventCenter()
  /// The cost is in cells, and this is several screens.
  private var cache: BoundedCache<Request, (canvas: Canvas, isFinal: Bool)> = .init(
    capacity: 100_000)
  private var onScreen: Set<Request> = []
  private var underway: Set<Request> = []

  init(center: EventCenter, loaded: @escaping @Sendable () -> Void) {
    loads.observeAsync(Wanted.self, owner: self, policy: .atMost(3)) { @MainActor loader, wanted in
      let (request, picture) = (wanted.request, wanted.picture)
      defer { loader.underway.remove(request) }
      // A tile that has scrolled away by its turn is never loaded.
      guard loader.onScreen.contains(request) else { return }
      do {
        loader.keep(try await picture.canvas(request.size, in: request.graphics), for: request)
      } catch {
        loader.keep(picture.blur(request.size, saying: " no picture "), for: request)
        center.post(Warning(text: "\(error)"), from: loader)
      }
      loaded()
    }
  }

  func beginFrame() { onScreen = [] }

  func preview(of picture: any Picture, size: Size) -> Canvas {
    let request = Request(identity: picture.identity, size: size, graphics: graphics)
    let cached = cache.value(for: request)
    onScreen.insert(request)
    if cached?.isFinal != true, underway.insert(request).inserted {
      loads.post(Wanted(request: request, picture: picture))
    }
    return cached?.canvas ?? keep(picture.blur(size), for: request, isFinal: false)
  }

  @discardableResult
  private func keep(_ canvas: Canvas, for request: Request, isFinal: Bool = true) -> Canvas {
    cache.insert((canvas, isFinal), for: request, cost: canvas.size.width * canvas.size.height)
    return canvas
  }
}
