import ShopbellEvents
import StandInFoundation

/// Takes the URLs that the app asks to open. None is really opened.
public final class NSWorkspace: Sendable {
  public static let shared: NSWorkspace = NSWorkspace()

  private let urls = Locked<[URL]>([])

  public var openedURLs: [URL] { urls.withLock { $0 } }

  @discardableResult
  public func open(_ url: URL) -> Bool {
    urls.withLock { $0.append(url) }
    return url.scheme != nil
  }
}
