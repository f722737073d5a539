/// The words that weekly releases are named from: one for the palette, and one for the subject.
///
/// No word stands in two lists, and the lists have 12 and 13 words, which share no factor. So a
/// generator can use a palette 156 times before a title comes round again.
enum TitleWords {
  static func title(generator: Generator, palette: Palette, round: Int, slot: Int) -> String {
    let (first, second) = (byPalette[palette.name]!, byGenerator[generator.name]!)
    let earlierUses = round / generator.palettes.count
    return "\(first[(earlierUses + slot) % first.count]) \(second[round % second.count])"
  }

  private static let byPalette: [String: [String]] = [
    "Dusk": [
      "Vesper", "Plum", "Gloaming", "Mulberry", "Fading", "Damson", "Late", "Sangria", "Wistful",
      "Garnet", "Drowsy", "Fig",
    ],
    "Reef": [
      "Tropic", "Verdigris", "Peacock", "Cayman", "Bermuda", "Kingfisher", "Fiji", "Beryl",
      "Maldive", "Deep", "Tahiti", "Opal",
    ],
    "Ember": [
      "Burning", "Cinder", "Saffron", "Paprika", "Blazing", "Phoenix", "Marigold", "Lava",
      "Kindled", "Copper", "Cayenne", "Maple",
    ],
    "Moss": [
      "Fern", "Juniper", "Sage", "Laurel", "Willow", "Cedar", "Lichen", "Clover", "Verdant",
      "Cypress", "Ivy", "Alder",
    ],
    "Ice": [
      "Frozen", "Nordic", "Cobalt", "January", "Sapphire", "Baltic", "Frost", "Alpine", "Crisp",
      "Siberian", "Denim", "Wintry",
    ],
    "Neon": [
      "Electric", "Orchid", "Disco", "Tokyo", "Laser", "Ultra", "Arcade", "Plasma", "Cyber", "Iris",
      "Karaoke", "Voltage",
    ],
    "Clay": [
      "Sienna", "Adobe", "Ochre", "Cinnamon", "Sedona", "Umber", "Nutmeg", "Tuscan", "Russet",
      "Ginger", "Sepia", "Baked",
    ],
    "Slate": [
      "Pewter", "Silent", "Ashen", "Flint", "Iron", "Smoke", "Basalt", "Charcoal", "Granite",
      "Steel", "Carbon", "Sombre",
    ],
    "Candy": [
      "Peony", "Sugar", "Blossom", "Macaron", "Sherbet", "Gentle", "Petal", "Taffy", "Sweet",
      "April", "Blush", "Dreaming",
    ],
    "Polar": [
      "Boreal", "Lapland", "Yukon", "Tundra", "Arctic", "Svalbard", "Phantom", "Tromsø", "Spectral",
      "Firefly", "Nunavut", "Eerie",
    ],
    "Gold": [
      "Gilded", "Honey", "Brass", "Midas", "Bronze", "Topaz", "Regal", "Saxon", "Bullion",
      "Antique", "Imperial", "Harvest",
    ],
    "Bay": [
      "Amalfi", "Capri", "Riviera", "Lisbon", "Malibu", "Apricot", "Balmy", "Monterey", "Aegean",
      "Mellow", "Biscay", "Sorrento",
    ],
    "Print": [
      "Dessau", "Berlin", "Carnival", "Modern", "Jazz", "Circus", "Basel", "Primary", "Festival",
      "Playful", "Zürich", "Studio",
    ],
  ]

  private static let byGenerator: [String: [String]] = [
    "Ridges": [
      "Pass", "Summit", "Highlands", "Valley", "Range", "Foothills", "Lookout", "Timberline",
      "Glen", "Uplands", "Sierra", "Trail", "Heights",
    ],
    "Silk": [
      "Satin", "Drape", "Veil", "Taffeta", "Chiffon", "Folds", "Sash", "Gown", "Sheen", "Scarf",
      "Kimono", "Brocade", "Mantle",
    ],
    "Aurora": [
      "Curtain", "Vigil", "Fjord", "Corona", "Nocturne", "Tarn", "Shimmer", "Crown", "Zenith",
      "Loch", "Apparition", "Skyfire", "Banner",
    ],
    "Bauhaus": [
      "Tiles", "Poster", "Quilt", "Parade", "Blocks", "Workshop", "Arcs", "Grid", "Rhythm",
      "Pavilion", "Puzzle", "Plaza", "Motif",
    ],
    "Dunes": [
      "Sands", "Crossing", "Oasis", "Sirocco", "Expanse", "Drift", "Crescent", "Passage", "Barrens",
      "Nomad", "Basin", "Wilds", "Journey",
    ],
    "Waves": [
      "Swell", "Current", "Breakers", "Ripple", "Surge", "Rollers", "Billow", "Wake", "Undertow",
      "Crest", "Cascade", "Eddy", "Flow",
    ],
    "Orbit": [
      "Rings", "Giant", "World", "Voyager", "Titan", "Wanderer", "Flyby", "Sphere", "Odyssey",
      "Outpost", "Pioneer", "Globe", "Transit",
    ],
    "Strata": [
      "Gorge", "Layers", "Quarry", "Ravine", "Mesa", "Steps", "Grotto", "Ledges", "Chasm", "Cavern",
      "Bluffs", "Gully", "Relief",
    ],
    "Strands": [
      "Ribbon", "Pulse", "Weave", "Harp", "Braid", "Chord", "Loom", "Twist", "Wire", "Echo",
      "Helix", "Streamer", "Cadence",
    ],
    "Tide": [
      "Horizon", "Harbour", "Sound", "Strait", "Cove", "Shallows", "Mooring", "Inlet", "Gulf",
      "Shore", "Estuary", "Anchorage", "Calm",
    ],
    "Facets": [
      "Prism", "Geode", "Mosaic", "Shards", "Jewel", "Panes", "Gem", "Cluster", "Window", "Scales",
      "Crystal", "Lode", "Tessera",
    ],
    "Contours": [
      "Atlas", "Chart", "Bearing", "Meridian", "Sounding", "Traverse", "Compass", "Datum",
      "Latitude", "Waypoint", "Ascent", "Legend", "Route",
    ],
    "Bokeh": [
      "Sparks", "Glimmer", "Boulevard", "Confetti", "Gala", "Avenue", "Fizz", "Candles", "Soirée",
      "Twinkle", "Motes", "Reverie", "Fair",
    ],
  ]
}
