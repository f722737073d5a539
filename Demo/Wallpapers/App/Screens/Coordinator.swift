import CommandLineKit
import ShopbellEvents
import ShopbellStore
import TerminalKit

/// Owns the stack of pages: it opens them, gives them keys and runs their slow work.
@MainActor
final class Coordinator: Navigator {
  let context: PageContext
  let lists: ListDelegates
  let trace: TracePane
  /// Times the pause after which typing starts a search.
  let clock: any Clock<Duration>
  /// Rises whenever there may be something new to show. Its own center keeps it out of the trace.
  let revision: LiveValue<Int> = LiveValue(0, center: EventCenter())
  private(set) var pages: [any Page] = []
  /// The latest message, until the next key.
  private(set) var notice: String?
  private(set) var hasQuit: Bool = false

  /// Messages since the last frame, or nil if nothing at all has happened since.
  private var news: [String]?
  private var runningJobs: Int = 0

  init(shop: Shop, clock: any Clock<Duration>) {
    let center = shop.center
    context = PageContext(
      shop: shop, previews: PreviewLoader(center: center, revision: revision),
      navigator: WeakDelegate(center: center))
    lists = ListDelegates(context: context)
    trace = TracePane(center: center)
    self.clock = clock
    context.navigator.value = self
    pages = [GalleryPage(title: nil, context: context, select: \.wallpapers)]

    shop.checkout.presenter.value = self
    shop.onProgress = { [weak self] in self?.announce($0) }
    shop.liveAccount.observe(owner: self) { coordinator, _ in coordinator.changed() }
    shop.catalogLoader.catalog.observe(owner: self) { coordinator, _ in coordinator.changed() }
    shop.preferences.contents.observe(owner: self) { coordinator, _ in coordinator.changed() }
    center.observe(KeyPressed.self, owner: self) { $0.press($1.key) }
    center.observe(Warning.self, owner: self) { $0.announce($1.text) }
    center.observe(StoreWorkFailed.self, owner: self, on: MainActor.self) {
      $0.announce($1.sentence)
    }
  }

  var top: any Page { pages[pages.count - 1] }
  var isBusy: Bool { runningJobs > 0 }
  /// Whether a job is running that is not waiting for the customer's answer.
  var isMidway: Bool { isBusy && !(top is PaymentSheetPage) }
  var takesInput: Bool { !hasQuit && !isMidway }
  var hasNews: Bool { news != nil }
  /// The sheet is the store's and not the app's, so the app's theme stands aside for it.
  var theme: Theme { top is PaymentSheetPage ? .store : context.shop.preferences.theme }

  func changed() { revision.update { $0 += 1 } }

  func waitUntilItTakesInput() async {
    for await _ in revision.stream() where takesInput { return }
  }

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

  func dismissNotice() { notice = nil }

  func quit() {
    hasQuit = true
    changed()
  }

  func press(_ key: Key) {
    dismissNotice()
    if key != "[" && key != "]" { trace.scrollToEnd() }
    if key == .f2 || !top.handle(key) { handleAnywhere(key) }
  }

  private func report(_ messages: [String]) {
    news = (news ?? []) + messages
    changed()
  }

  private func handleAnywhere(_ key: Key) {
    let routes: [Key: Route] = [
      "u": .paywall(for: nil), "m": .account, "t": .testPanel, "F": .favourites, "S": .savedFiles,
      "/": .search, "?": .help,
    ]
    switch key {
    case "d", .f2,
      .escape where pages.count == 1 && trace.isOpen:
      trace.isOpen.toggle()
      report([trace.isOpen ? "The trace is on." : "The trace is off."])
    case "[": trace.scroll(by: -10)
    case "]": trace.scroll(by: 10)
    case "q": quit()
    case .escape, .backspace: close()
    case "c": perform { [context] in try context.shop.preferences.chooseNextTheme() }
    default:
      guard let route = routes[key] else { return }
      while top.isOverlay { close() }
      open(route)
    }
  }
}

extension Coordinator: PaymentPresenter {
  func confirm(_ prompt: PaymentPrompt) async -> Bool {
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
