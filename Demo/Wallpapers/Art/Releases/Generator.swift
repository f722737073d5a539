/// A kind of picture, with the words and colours that suit it.
struct Generator: Sendable {
  let name: String
  let painting: any Painting.Type
  let collection: String
  let tags: [String]
  let palettes: [Palette]
  /// The opening releases, one for each of the first palettes.
  let titles: [String]

  static let all: [Generator] = [
    Generator(
      name: "Ridges", painting: Ridges.self, collection: "Landscapes", tags: ["mountains", "sun"],
      palettes: [.dusk, .moss, .ice, .ember, .bay, .candy],
      titles: ["Last Light", "Pine Hollow", "Blue Ridge", "Fire Watch"]),
    Generator(
      name: "Silk", painting: Silk.self, collection: "Abstract", tags: ["flowing", "soft"],
      palettes: [.neon, .reef, .ember, .slate, .ice, .dusk],
      titles: ["Velvet Hour", "Sea Silk", "Molten", "Graphite"]),
    Generator(
      name: "Aurora", painting: Aurora.self, collection: "Night Sky", tags: ["stars", "water"],
      palettes: [.polar, .neon, .reef, .dusk, .ice],
      titles: ["Borealis", "Solar Wind", "Still Lake", "Red Arc"]),
    Generator(
      name: "Bauhaus", painting: Bauhaus.self, collection: "Geometric", tags: ["pattern", "bold"],
      palettes: [.print, .bay, .clay, .ice, .moss, .candy],
      titles: ["Weimar", "Lido", "Terracotta", "Delft"]),
    Generator(
      name: "Dunes", painting: Dunes.self, collection: "Landscapes", tags: ["desert", "stars"],
      palettes: [.clay, .ice, .dusk, .candy, .gold],
      titles: ["Sahara", "White Sands", "Caravan", "Mirage"]),
    Generator(
      name: "Waves", painting: Waves.self, collection: "Abstract", tags: ["flowing", "bold"],
      palettes: [.reef, .dusk, .candy, .bay, .ice, .ember],
      titles: ["Lagoon", "Afterglow", "Sorbet", "Headland"]),
    Generator(
      name: "Orbit", painting: Orbit.self, collection: "Night Sky", tags: ["space", "stars"],
      palettes: [.gold, .ice, .dusk, .reef, .neon],
      titles: ["Cassini", "Ice Giant", "Far Side", "Halo"]),
    Generator(
      name: "Strata", painting: Strata.self, collection: "Abstract", tags: ["paper", "maps"],
      palettes: [.ember, .reef, .candy, .moss, .clay, .ice],
      titles: ["Canyon", "Atoll", "Paper Cut", "Terraces"]),
    Generator(
      name: "Strands", painting: Strands.self, collection: "Dark Mode", tags: ["lines", "flowing"],
      palettes: [.polar, .neon, .ember, .gold, .ice],
      titles: ["Signal", "Synth", "Filament", "Gold Thread"]),
    Generator(
      name: "Tide", painting: Tide.self, collection: "Landscapes", tags: ["water", "sun"],
      palettes: [.bay, .dusk, .candy, .gold, .ember],
      titles: ["Slack Water", "Evening Tide", "Daybreak", "Harvest Moon"]),
    Generator(
      name: "Facets", painting: Facets.self, collection: "Geometric", tags: ["pattern", "glass"],
      palettes: [.ice, .neon, .moss, .ember, .reef, .dusk],
      titles: ["Glacier", "Amethyst", "Jade", "Amber"]),
    Generator(
      name: "Contours", painting: Contours.self, collection: "Dark Mode", tags: ["lines", "maps"],
      palettes: [.dusk, .polar, .gold, .slate, .reef],
      titles: ["Isobar", "Sonar", "Survey", "Blackout"]),
    Generator(
      name: "Bokeh", painting: Bokeh.self, collection: "Dark Mode", tags: ["lights", "soft"],
      palettes: [.gold, .neon, .reef, .ember, .ice],
      titles: ["Champagne", "Downtown", "Plankton", "Lanterns"]),
  ]
}
