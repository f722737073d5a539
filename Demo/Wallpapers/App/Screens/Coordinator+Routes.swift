extension Coordinator {
  /// The only place that knows which page serves which route.
  func page(for route: Route) -> any Page {
    switch route {
    case .gallery(let title, let filter):
      GalleryPage(title: title, context: context) { $0.wallpapers.filter(filter) }
    case .results(let words):
      GalleryPage(searchingFor: words, context: context) { $0.search(words) }
    case .detail(let wallpaper):
      DetailPage(wallpaper, context: context)
    case .save(let wallpaper, let variant):
      MenuPage(SaveMenu(wallpaper: wallpaper, variant: variant, context: context))
    case .paywall(let wallpaper):
      MenuPage(PaywallMenu(wallpaper: wallpaper, context: context))
    case .prompt(let question, let submit):
      PromptPage(title: question, context: context, submit: submit)
    case .search:
      SearchPage(context: context, clock: clock)
    case .account:
      MenuPage(AccountMenu(context: context))
    case .refunds:
      MenuPage(RefundMenu(context: context))
    case .testPanel:
      MenuPage(TestPanelMenu(context: context))
    case .favourites:
      ListPage(title: "Favourites", delegate: lists.favourites, shop: context.shop)
    case .savedFiles:
      ListPage(title: "Saved files", delegate: lists.savedFiles, shop: context.shop)
    case .help:
      HelpPage()
    }
  }
}
