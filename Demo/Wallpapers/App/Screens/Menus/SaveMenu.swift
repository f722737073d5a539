import WallpaperArt

/// Asks which size to save.
struct SaveMenu: Menu {
  let wallpaper: Wallpaper
  let variant: Wallpaper.Variant
  let context: PageContext

  var title: String { "Save \(wallpaper.title)" }
  var summary: [String] { ["The file goes in \(context.shop.data.pictures.path)"] }

  var items: [MenuItem] {
    let sizes: [(String, PixelSize)] = [("Desktop", .desktop), ("4K", .fourK), ("Phone", .phone)]
    let original = MenuItem(label: "As published") { save(nil) }
    return (variant.picture is PublishedPicture ? [original] : [])
      + sizes.map { name, size in MenuItem(label: name, value: "\(size)") { save(size) } }
      + [MenuItem(label: "Another size", choose: askForSize)]
  }

  private func askForSize() {
    context.open(
      .prompt("Size, such as 2560x1440") { text in
        guard let size = PixelSize(text) else {
          return context.announce("A size is WIDTHxHEIGHT, with \(PixelSize.limits).")
        }
        save(size)
      })
  }

  private func save(_ size: PixelSize?) {
    context.close()
    context.perform {
      let folder = Destination.folder(context.shop.data.pictures)
      return "Saved \(try await context.shop.save(wallpaper, variant, size: size, to: folder).path)"
    }
  }
}
