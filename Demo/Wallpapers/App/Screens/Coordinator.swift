import CommandLineKit
import ShopbellEvents
import ShopbellStore
import TerminalKit

/// Owns the stack of pages: it opens them, gives them keys and runs their slow work.
@MainActor
final class Coordinator: Navigator {
  let context: PageContext
  let themes: ThemeKeeper
  let lists: ShelfLists
  private(set) var pages: [any Page] = []
  /// The latest message, until the next key.
  private(set) var notice: String?
  private(set) var hasQuit: Bool = false

  private let changed: @Sendable () -> Void
  /// Messages since the last frame, or nil if nothing at all has happened since.
  private var news: [String]?
  private var runningJobs: Int = 0
  /// Keys typed during slow work wait, so that each acts on the screen that its typist expects.
  private var typeahead: [Terminal.Input] = []

  /// `changed` is called whenever there may be something new to show.
  init(shop: Shop, previews: PreviewLoader, changed: @escaping @Sendable () -> Void) {
    context = PageContext(
      shop: shop, previews: previews, navigator: WeakDelegate(center: shop.center))
    themes = ThemeKeeper(preferences: shop.preferences, center: shop.center)
    lists = ShelfLists(context: context)
    self.changed = changed
    context.navigator.value = self
    pages = [GalleryPage(title: nil, context: context) { _ in true }]

    shop.presenter.value = self
    shop.onProgress = { [weak self] in self?.announce($0) }
    let center = shop.center
    center.observe(AccountChanged.self, owner: self) { _, _ in changed() }
    center.observe(CatalogChanged.self, owner: self) { _, _ in changed() }
    center.observe(PreferencesChanged.self, owner: self) { _, _ in changed() }
    center.observe(ThemeChanged.self, owner: self) { _, _ in changed() }
    center.observe(Warning.self, owner: self) { $0.announce($1.text) }
    center.observe(StoreWorkFailed.self, owner: self, on: MainActor.self) {
      $0.announce($1.sentence)
    }
  }

  var isBusy: Bool { runningJobs > 0 }

  func open(_ route: Route) { pages.append(page(for: route)) }

  func close() {
    if pages.count > 1 { pages.removeLast() }
  }

  func announce(_ message: String) {
    notice = message
    report([message])
  }

  func perform(_ work: @escaping @MainActor () async throws -> String) {
    runningJobs += 1
    Task {
      do {
        announce(try await work())
      } catch {
        announce("\(error)")
      }
      runningJobs -= 1
    }
  }

  /// Hands the messages since the last frame to the display that is about to make the next.
  func takeNews() -> [String] { news.take() ?? [] }

  func receive(_ input: Terminal.Input) { typeahead.append(input) }

  /// Acts on the oldest waiting input, and returns whether it could. News must be shown first, or
  /// a quick typist could answer a payment sheet that never appeared.
  func step() -> Bool {
    guard !typeahead.isEmpty, !hasQuit, news == nil, !isBusy || pages.last is PaymentSheetPage
    else {
      return false
    }
    notice = nil
    switch typeahead.removeFirst() {
    case .key(let key): if pages.last?.handle(key) != true { handleAnywhere(key) }
    case .closed: hasQuit = true
    case .invalidated: break
    }
    return true
  }

  private func report(_ messages: [String]) {
    news = (news ?? []) + messages
    changed()
  }

  private func handleAnywhere(_ key: Key) {
    let routes: [Key: Route] = [
      "u": .paywall(for: nil), "m": .account, "t": .testPanel, "F": .favourites, "S": .savedFiles,
      "/": .search, "?": .help, "d": .trace,
    ]
    switch key {
    case "q": hasQuit = true
    case .escape, .backspace: close()
    case "c": perform { [themes] in try themes.chooseNext() }
    default:
      guard let route = routes[key] else { return }
      while pages.last?.isOverlay == true { close() }
      open(route)
    }
  }
}

extension Coordinator: PaymentPresenter {
  /// The sheet is the store's and not the app's, so the app's theme stands aside for it.
  func confirm(_ prompt: PaymentPrompt) async -> Bool {
    await themes.setAside {
      await withCheckedContinuation { answer in
        pages.append(
          PaymentSheetPage(prompt: prompt) { [weak self] in
            self?.close()
            answer.resume(returning: $0)
          })
        report([])
      }
    }
  }
}
