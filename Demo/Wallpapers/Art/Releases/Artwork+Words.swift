import Synchronization

extension Artwork {
  private static let knownColors: Mutex<[[String]: [ColorName]]> = Mutex([:])

  /// What the picture shows.
  package var keywords: [String] {
    generator.keywords
      + generator.keywordsInPalettes.filter { $1.contains { $0.name == palette.name } }.keys
  }

  /// The colours of this generator in this palette. They hardly depend on the layout, so one
  /// sample answers for thousands of releases.
  package var colorNames: [ColorName] {
    Self.knownColors.withLock { known in
      let key = [generator.name, palette.name]
      let names = known[key] ?? ColorName.all(in: samples)
      known[key] = names
      return names
    }
  }

  /// Scattered pixels of two layouts. Painting them small instead would blend the colours.
  private var samples: [Color] {
    let frame = Frame(PixelSize(width: 160, height: 90))
    return (1...2).flatMap { (seed: UInt64) in
      var random = SeededRandom(seed: seed)
      let painting = generator.painting.init(in: frame, palette: palette, random: &random)
      return stride(from: 0, to: frame.size.area, by: 61).map {
        painting.color(at: frame.center(column: $0 % frame.size.width, row: $0 / frame.size.width))
      }
    }
  }
}
