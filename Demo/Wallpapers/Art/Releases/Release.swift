import Foundation

/// One wallpaper that the store paints itself, in one or more variants.
package struct Release: Sendable {
  package struct Variant: Sendable {
    package let name: String
    package let artwork: Artwork
  }

  /// Favourites and credits are stored under it, so it never changes.
  package let id: String
  package let title: String
  package let collection: String
  package let tags: [String]
  package let isFree: Bool
  package let variants: [Variant]
  /// The week it comes out. The opening releases count back from week 0.
  package let week: Int

  /// How many releases the store has on its first day.
  package static let openingCount: Int = Generator.all.count * titlesPerGenerator
  /// How many it has in the end. No two of these have the same title.
  package static let finalCount: Int = 10_000
  private static let titlesPerGenerator: Int = 4

  /// The release with this number, counting from 0.
  package init(number: Int) {
    let (round, slot) = number.quotientAndRemainder(dividingBy: Generator.all.count)
    let generator = Generator.all[slot]
    let palettes = generator.palettes
    let isOpening = round < Self.titlesPerGenerator
    // The id and the picture both come from this, so a weekly release's title is free to change.
    let key = isOpening ? generator.titles[round] : "\(generator.name) \(round + 1)"
    id = key.lowercased().replacingOccurrences(of: " ", with: "-")
    title =
      isOpening
      ? key
      : TitleWords.title(
        generator: generator, palette: palettes[round % palettes.count], round: round, slot: slot)
    collection = generator.collection
    tags = [generator.name.lowercased()] + generator.tags
    isFree = (round + slot) % 4 == 0
    week = isOpening ? -number : number + 1 - Self.openingCount

    var random = SeededRandom(seededBy: [key])
    let seed = random.next()
    func variant(_ name: String? = nil, shift: Int = 0, seed: UInt64) -> Variant {
      let palette = palettes[(round + shift) % palettes.count]
      let artwork = Artwork(generator: generator, palette: palette, seed: seed)
      return Variant(name: name ?? palette.name, artwork: artwork)
    }
    let others: [Variant] =
      switch (round + slot) % 3 {
      case 0: [variant(shift: 1, seed: seed), variant(shift: 2, seed: seed)]
      case 1: [variant("Second Layout", seed: random.next()), variant(shift: 3, seed: seed)]
      default: []
      }
    variants = [variant(seed: seed)] + others
  }
}
