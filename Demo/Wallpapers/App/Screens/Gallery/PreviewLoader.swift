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
  /// A blur here means that its picture is on the way. The cost is in cells: several screens.
  private var cache: BoundedCache<Request, Canvas> = BoundedCache(capacity: 100_000)
  private var onScreen: Set<Request> = []

  init(center: EventCenter, revision: LiveValue<Int>) {
    loads.observeAsync(Wanted.self, owner: self, policy: .atMost(3)) { @MainActor loader, wanted in
      let (request, picture) = (wanted.request, wanted.picture)
      // A tile that has scrolled away by its turn is loaded only if it comes back.
      guard loader.onScreen.contains(request) else { return loader.cache.remove(request) }
      do {
        loader.keep(try await picture.canvas(request.size, in: request.graphics), for: request)
      } catch {
        loader.keep(picture.blur(request.size, saying: " no picture "), for: request)
        center.post(Warning(text: "\(error)"), from: loader)
      }
      revision.update { $0 += 1 }
    }
  }

  func beginFrame() { onScreen = [] }

  func preview(of picture: any Picture, size: Size) -> Canvas {
    let request = Request(identity: picture.identity, size: size, graphics: graphics)
    onScreen.insert(request)
    if let cached = cache.value(for: request) { return cached }
    loads.post(Wanted(request: request, picture: picture))
    return keep(picture.blur(size), for: request)
  }

  @discardableResult
  private func keep(_ canvas: Canvas, for request: Request) -> Canvas {
    cache.insert(canvas, for: request, cost: canvas.size.width * canvas.size.height)
    return canvas
  }
}
