import CommandLineKit
import TerminalKit

extension Command {
  static let browse: Command = Command(
    name: "browse", summary: "Open the store. With no terminal, run the tour.",
    options: [.flag("plain", "Announce each change as a line of text, for screen readers")]
  ) { call in
    guard call.has("plain") || Terminal.isInteractive else { return try await tour.body(call) }
    let isPlain = call.has("plain") || !call.output.isTerminal
    let pictures = try call.pictureMode()
    return try await call.withShop(in: DataFolder(path: call.value("data")), ownsScreen: true) {
      await Session(shop: $0, isPlain: isPlain, pictures: pictures, output: call.output).run()
    }
  }

  static let list: Command = .inShop(
    "list", "List the wallpapers.",
    options: [
      .value("tag", "TAG", "Only this tag or collection"),
      .value("search", "WORDS", "Only those that match the words: a name, subject or colour"),
      .flag("free", "Only free ones"), .flag("new", "Only new ones"),
      .flag("favourites", "Only favourites"), .json,
    ]
  ) { shop, call in
    let catalog = try await shop.catalogLoader.load()
    let query = call.values("search").joined(separator: " ")
    let matches = query.isEmpty ? catalog.wallpapers : catalog.search(query)
    let found = matches.filter { wallpaper in
      call.values("tag").allSatisfy(wallpaper.hasTag)
        && (wallpaper.isFree || !call.has("free")) && (wallpaper.isNew || !call.has("new"))
        && (shop.preferences.isFavourite(wallpaper) || !call.has("favourites"))
    }
    guard !call.has("json") else {
      return try call.output.json(found.map { WallpaperJSON($0, in: shop) })
    }
    guard !found.isEmpty else {
      guard !catalog.wallpapers.isEmpty else { return call.say("The catalog has no wallpapers.") }
      return call.say(matches.isEmpty ? catalog.noMatchText(query) : "No wallpaper matches.")
    }
    let rows = found.map { wallpaper in
      let notes = [
        wallpaper.isNew ? "new" : "", shop.preferences.isFavourite(wallpaper) ? "favourite" : "",
      ]
      return [
        wallpaper.id, wallpaper.title, wallpaper.collection, shop.access(to: wallpaper),
        "\(wallpaper.variants.count)", notes.filter { !$0.isEmpty }.joined(separator: ", "),
      ]
    }
    call.output.table(
      Table(header: ["ID", "TITLE", "COLLECTION", "ACCESS", "VARIANTS", "NOTES"], rows: rows))
  }

  static let show: Command = .inShop(
    "show", "Describe one wallpaper, with a preview on a terminal.", operands: [.wallpaper],
    options: [.variant, .json]
  ) { shop, call in
    let (wallpaper, variant) = try await call.chosenVariant(in: shop)
    guard !call.has("json") else { return try call.output.json(WallpaperJSON(wallpaper, in: shop)) }
    try await call.preview([variant.picture], height: 18)
    call.say(shop.describe(wallpaper))
    call.say("Tags: " + wallpaper.tags.joined(separator: ", "))
    call.say("Variants: " + wallpaper.variants.map(\.name).joined(separator: ", "))
  }

  static let favourite: Command = .inShop(
    "favourite", "Add favourites, or remove them.",
    operands: [.repeated("ID", "A wallpaper's id or title")],
    options: [.flag("remove", "Remove them")]
  ) { shop, call in
    for wallpaper in try call.operands("ID").map(await shop.catalogLoader.load().wallpaper) {
      call.say(try shop.setFavourite(!call.has("remove"), wallpaper))
    }
  }

  static let theme: Command = .inShop(
    "theme", "Choose the store's colours, or list the choices.",
    operands: [.optional("NAME", "The theme to use")], options: [.json]
  ) { shop, call in
    let names = Theme.all.map(\.name)
    if let name = call.operands("NAME").first {
      guard names.contains(name) else { throw UsageError(unknown: "theme", name, known: names) }
      try shop.preferences.update { $0.theme = name }
    }
    let current = shop.preferences.theme.name
    guard !call.has("json") else {
      return try call.output.json(["current": [current], "themes": names])
    }
    for name in names { call.say((name == current ? "* " : "  ") + name) }
  }
}

private struct WallpaperJSON: Encodable {
  let id: String
  let title: String
  let collection: String
  let tags: [String]
  let variants: [String]
  let free: Bool
  let new: Bool
  let locked: Bool
  let favourite: Bool

  @MainActor
  init(_ wallpaper: Wallpaper, in shop: Shop) {
    id = wallpaper.id
    title = wallpaper.title
    collection = wallpaper.collection
    tags = wallpaper.tags
    variants = wallpaper.variants.map(\.name)
    free = wallpaper.isFree
    new = wallpaper.isNew
    locked = shop.isLocked(wallpaper)
    favourite = shop.preferences.isFavourite(wallpaper)
  }
}
