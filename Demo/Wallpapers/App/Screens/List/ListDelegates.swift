import Foundation

/// The two delegates that make one list page serve two purposes. Lists hold them weakly.
@MainActor
struct ListDelegates {
  let favourites: FavouritesList
  let savedFiles: SavedFilesList

  init(context: PageContext) {
    favourites = FavouritesList(context: context)
    savedFiles = SavedFilesList(context: context)
  }
}

/// Favourites by collection. Choosing opens them.
final class FavouritesList: ListDelegate {
  private let context: PageContext

  init(context: PageContext) {
    self.context = context
  }

  func items(for list: ListPage) -> [ListItem] {
    context.shop.catalog.wallpapers.filter(context.shop.preferences.isFavourite).map {
      ListItem(
        id: $0.id, section: $0.collection, label: $0.title, detail: $0.tags.joined(separator: ", "))
    }
  }

  func list(_ list: ListPage, didChoose ids: Set<String>) {
    let chosen = context.shop.catalog.wallpapers.filter { ids.contains($0.id) }
    context.open(
      chosen.count == 1 ? .detail(chosen[0]) : .gallery(title: "Chosen") { ids.contains($0.id) })
  }

  func list(_ list: ListPage, didDelete ids: Set<String>) {
    context.perform { [context] in
      try context.shop.preferences.update { $0.favourites.subtract(ids) }
      return "Removed \(counted(ids.count, "favourite"))."
    }
  }
}

/// Saved files by folder. Choosing one puts it on the desktop.
final class SavedFilesList: ListDelegate {
  private let context: PageContext

  init(context: PageContext) {
    self.context = context
  }

  func items(for list: ListPage) -> [ListItem] {
    context.shop.preferences.savedFiles.map { file in
      let url = URL(filePath: file.path)
      return ListItem(
        id: file.path, section: url.deletingLastPathComponent().path, label: url.lastPathComponent,
        detail: file.sizeText)
    }
  }

  func list(_ list: ListPage, didChoose ids: Set<String>) {
    guard ids.count == 1, let path = ids.first else {
      return context.announce("Choose one file to put on the desktop.")
    }
    context.perform { try await onWorkerThread { Desktop.apply(URL(filePath: path)) } }
  }

  func list(_ list: ListPage, didDelete ids: Set<String>) {
    context.perform { [context] in
      try context.shop.preferences.deleteSavedFiles(at: ids)
      return "Deleted \(counted(ids.count, "file"))."
    }
  }
}
