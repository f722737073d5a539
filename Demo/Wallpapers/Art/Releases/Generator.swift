/// A kind of picture, with the words and colours that suit it.
struct Generator: Sendable {
  let name: String
  let painting: any Painting.Type
  let collection: String
  let tags: [String]
  /// What else the pictures show, for search.
  let keywords: [String]
  /// What they show only in some palettes.
  var keywordsInPalettes: [String: [Palette]] = [:]
  let palettes: [Palette]
  /// The opening releases, one for each of the first palettes.
  let titles: [String]

  static let all: [Generator] = [
    Generator(
      name: "Ridges", painting: Ridges.self, collection: "Landscapes", tags: ["mountains", "sun"],
      keywords: ["nature", "forest", "pine", "hill", "mist", "sky", "scenery", "calm"],
      keywordsInPalettes: [
        "sunset": [.dusk, .ember, .bay, .candy], "autumn": [.ember], "spring": [.moss],
        "winter": [.ice],
      ],
      palettes: [.dusk, .moss, .ice, .ember, .bay, .candy],
      titles: ["Last Light", "Pine Hollow", "Blue Ridge", "Fire Watch"]),
    Generator(
      name: "Silk", painting: Silk.self, collection: "Abstract", tags: ["flowing", "soft"],
      keywords: ["fabric", "satin", "folds", "liquid", "texture", "glossy", "gradient", "swirl"],
      keywordsInPalettes: ["fire": [.ember]],
      palettes: [.neon, .reef, .ember, .slate, .ice, .dusk],
      titles: ["Velvet Hour", "Sea Silk", "Molten", "Graphite"]),
    Generator(
      name: "Aurora", painting: Aurora.self, collection: "Night Sky", tags: ["stars", "water"],
      keywords: [
        "northern", "polar", "borealis", "lights", "mountain", "lake", "reflection",
        "nature", "landscape", "winter", "glow",
      ],
      palettes: [.polar, .neon, .reef, .dusk, .ice],
      titles: ["Borealis", "Solar Wind", "Still Lake", "Red Arc"]),
    Generator(
      name: "Bauhaus", painting: Bauhaus.self, collection: "Geometric", tags: ["pattern", "bold"],
      keywords: [
        "shapes", "circle", "triangle", "square", "tiles", "grid", "retro", "modern", "art",
        "poster", "abstract",
      ],
      palettes: [.print, .bay, .clay, .ice, .moss, .candy],
      titles: ["Weimar", "Lido", "Terracotta", "Delft"]),
    Generator(
      name: "Dunes", painting: Dunes.self, collection: "Landscapes", tags: ["desert", "stars"],
      keywords: ["sand", "moon", "night", "sky", "nature", "scenery", "calm", "minimal"],
      keywordsInPalettes: [
        "sunset": [.clay, .dusk, .candy], "snow": [.ice], "winter": [.ice], "summer": [.clay],
      ],
      palettes: [.clay, .ice, .dusk, .candy, .gold],
      titles: ["Sahara", "White Sands", "Caravan", "Mirage"]),
    Generator(
      name: "Waves", painting: Waves.self, collection: "Abstract", tags: ["flowing", "bold"],
      keywords: ["curve", "gradient", "layers", "minimal", "calm"],
      keywordsInPalettes: ["ocean": [.reef, .bay, .ice], "water": [.reef, .bay, .ice]],
      palettes: [.reef, .dusk, .candy, .bay, .ice, .ember],
      titles: ["Lagoon", "Afterglow", "Sorbet", "Headland"]),
    Generator(
      name: "Orbit", painting: Orbit.self, collection: "Night Sky", tags: ["space", "stars"],
      keywords: ["planet", "saturn", "rings", "astronomy", "scifi"],
      palettes: [.gold, .ice, .dusk, .reef, .neon],
      titles: ["Cassini", "Ice Giant", "Far Side", "Halo"]),
    Generator(
      name: "Strata", painting: Strata.self, collection: "Abstract", tags: ["paper", "maps"],
      keywords: ["layers", "topographic", "canyon", "curve", "art", "organic"],
      keywordsInPalettes: ["fire": [.ember]],
      palettes: [.ember, .reef, .candy, .moss, .clay, .ice],
      titles: ["Canyon", "Atoll", "Paper Cut", "Terraces"]),
    Generator(
      name: "Strands", painting: Strands.self, collection: "Dark Mode", tags: ["lines", "flowing"],
      keywords: ["ribbon", "thread", "wave", "curve", "glow", "minimal", "abstract", "tech"],
      palettes: [.polar, .neon, .ember, .gold, .ice],
      titles: ["Signal", "Synth", "Filament", "Gold Thread"]),
    Generator(
      name: "Tide", painting: Tide.self, collection: "Landscapes", tags: ["water", "sun"],
      keywords: [
        "ocean", "beach", "sunset", "horizon", "wave", "cloud", "sky", "reflection", "nature",
        "scenery", "summer", "calm", "minimal",
      ],
      palettes: [.bay, .dusk, .candy, .gold, .ember],
      titles: ["Slack Water", "Evening Tide", "Daybreak", "Harvest Moon"]),
    Generator(
      name: "Facets", painting: Facets.self, collection: "Geometric", tags: ["pattern", "glass"],
      keywords: [
        "crystal", "mosaic", "polygon", "stained", "shapes", "texture", "gradient", "abstract",
      ],
      keywordsInPalettes: ["winter": [.ice]],
      palettes: [.ice, .neon, .moss, .ember, .reef, .dusk],
      titles: ["Glacier", "Amethyst", "Jade", "Amber"]),
    Generator(
      name: "Contours", painting: Contours.self, collection: "Dark Mode", tags: ["lines", "maps"],
      keywords: ["topographic", "terrain", "glow", "minimal", "abstract", "pattern", "tech"],
      palettes: [.dusk, .polar, .gold, .slate, .reef],
      titles: ["Isobar", "Sonar", "Survey", "Blackout"]),
    Generator(
      name: "Bokeh", painting: Bokeh.self, collection: "Dark Mode", tags: ["lights", "soft"],
      keywords: [
        "blur", "circle", "bubble", "glow", "sparkle", "city", "night", "festive", "abstract",
      ],
      keywordsInPalettes: ["fire": [.ember]],
      palettes: [.gold, .neon, .reef, .ember, .ice],
      titles: ["Champagne", "Downtown", "Plankton", "Lanterns"]),
  ]
}
