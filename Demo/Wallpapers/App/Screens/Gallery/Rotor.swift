/// Picks a category of wallpaper, and then jumps from one of its items to the next.
@MainActor
struct Rotor {
  typealias Category = (name: String, contains: (Wallpaper) -> Bool)

  private let shop: Shop
  private var position: Int?

  init(shop: Shop) {
    self.shop = shop
  }

  var category: Category {
    let categories = categories
    return categories[(position ?? 0) % categories.count]
  }

  mutating func turn(by step: Int) {
    let count = categories.count
    position = ((position ?? (step > 0 ? -1 : 0)) + step + count) % count
  }

  /// The nearest item of the category in the direction of `step`, going round at the ends.
  func jump(from start: Int, by step: Int, in wallpapers: [Wallpaper]) -> Int? {
    let (count, contains) = (wallpapers.count, category.contains)
    return (0..<count).lazy.map { (start + ($0 + 1) * step + count) % count }
      .first { contains(wallpapers[$0]) }
  }

  private var categories: [Category] {
    [("Free", \.isFree), ("New", \.isNew), ("Favourites", shop.preferences.isFavourite)]
      + shop.catalog.collections.map { name in (name, { $0.collection == name }) }
  }
}
