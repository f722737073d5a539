/// Picks a category of wallpaper, and then jumps from one of its items to the next.
@MainActor
struct Rotor {
  typealias Category = (name: String, contains: (Wallpaper) -> Bool)

  /// Free, new and favourites, whose names a collection may share.
  private static let fixedCount: Int = 3

  private let shop: Shop
  /// By name, because collections come and go with the catalog.
  private var chosen: (name: String, isCollection: Bool)?

  init(shop: Shop) {
    self.shop = shop
  }

  var category: Category {
    categories[position ?? 0]
  }

  mutating func turn(by step: Int) {
    let count = categories.count
    let next = ((position ?? (step > 0 ? -1 : 0)) + step + count) % count
    chosen = (categories[next].name, next >= Self.fixedCount)
  }

  /// The nearest item of the category in the direction of `step`, going round at the ends.
  func jump(from start: Int, by step: Int, in wallpapers: [Wallpaper]) -> Int? {
    let (count, contains) = (wallpapers.count, category.contains)
    return (0..<count).lazy.map { (start + ($0 + 1) * step + count) % count }
      .first { contains(wallpapers[$0]) }
  }

  private var position: Int? {
    chosen.flatMap { name, isCollection in
      categories.dropFirst(isCollection ? Self.fixedCount : 0).firstIndex { $0.name == name }
    }
  }

  private var categories: [Category] {
    [("Free", \.isFree), ("New", \.isNew), ("Favourites", shop.preferences.isFavourite)]
      + shop.catalog.collections.map { name in (name, { $0.collection == name }) }
  }
}
