import Foundation
import TestSupport
import Testing
import WallpaperArt

struct SearchTests {
  let app: App

  init() throws { app = try App() }

  func found(_ query: String, in catalog: String? = nil) async throws -> [String] {
    let result =
      if let catalog {
        try await app.run("list", "--json", "--search", query, "--catalog", catalog)
      } else {
        try await app.run("list", "--json", "--search", query)
      }
    return try JSONDecoder().decode([App.Wallpaper].self, from: result.outputData).map(\.id)
  }

  @Test(arguments: [
    ("sunset", ["last-light", "evening-tide"], ["pine-hollow", "isobar"]),
    ("a purple SUNSET over the sea", ["evening-tide"], ["last-light", "slack-water"]),
    ("blue planets", ["ice-giant"], ["cassini", "glacier"]),
    ("Dusk", ["last-light", "isobar"], ["weimar"]),
    ("black and white", ["graphite"], ["cassini"]),
    ("green woods", ["pine-hollow"], ["jade", "fire-watch"]),
    ("dark minimalist wallpapers", ["blackout", "synth"], ["sorbet"]),
    ("show me a 4k planet for my phone", ["cassini"], ["sahara"]),
    ("free sun set", ["last-light"], ["evening-tide", "signal"]),
    ("phone wallpapers", ["cassini", "sahara"], []), ("new", ["borealis"], ["cassini"]),
  ])
  func theStoresOwnAreFoundByWhatTheyShow(query: String, wanted: [String], unwanted: [String])
    async throws
  {
    let ids = Set(try await found(query))
    #expect(ids.isSuperset(of: wanted) && ids.isDisjoint(with: unwanted), "\(ids)")
  }

  @Test func aPublishedCatalogIsSearchedByWordsAndPixels() async throws {
    try app.write(flatPNG([0, 0, 255]), to: "mine/Sea/Côte d'Azur.png")
    try app.write(flatPNG([128, 0, 128]), to: "mine/Towns/Blue City.png")
    try app.write(flatPNG([255, 0, 0]), to: "mine/Towns/Blue City@Evening.png")
    try await app.run("publish", "mine")
    let (coast, city) = ("côte-d-azur", "blue-city")
    for (query, ids) in [
      ("COTE oceans", [coast]), ("violét cities", [city]), ("blue", [city, coast]),
      ("evening", [city]), ("zur", [coast]), ("red", []), ("?!", []),
    ] {
      #expect(try await found(query, in: "mine") == ids, "\(query)")
    }
  }

  @Test func aPicturesMainColourCountsMost() async throws {
    let (red, blue): ([UInt8], [UInt8]) = ([255, 0, 0], [0, 0, 255])
    for (name, bytes) in [("a", red + red + blue), ("b", red + blue + blue)] {
      let bitmap = Bitmap(size: PixelSize(width: 3, height: 1), bytes: bytes)
      try app.write(PNG.encode(bitmap), to: "mine/\(name).png")
    }
    try await app.run("publish", "mine")
    #expect(try await found("navy", in: "mine") == ["b", "a"])
  }

  @Test func anOlderCatalogGetsItsColoursFromTheBlurHash() async throws {
    // One term, whose base 83 digits are the mean colour: 0xFF0000.
    let json = #"{"wallpapers": [{"id": "a", "variants": [{"image": "a", "blurHash": "00TI:j"}]}]}"#
    try app.write(Data(json.utf8), to: "old/catalog.json")
    #expect(try await found("red", in: "old") == ["a"])
    #expect(try await found("green", in: "old").isEmpty)
  }

  @Test func anEmptyResultSaysSo() async throws {
    #expect(
      try await app.run("list", "--search", "moutain").output
        == "No wallpaper matches \"moutain\". Did you mean \"mountain\"?\n")
    #expect(try await app.run("list", "--favourites").output == "No wallpaper matches.\n")
  }

  /// The values are named colours of CSS: red, darkorange, saddlebrown, wheat, navy and so on.
  @Test(arguments: [
    (0xFF0000, ColorName.red), (0xFF8C00, .orange), (0xFFFF00, .yellow), (0x008000, .green),
    (0x008080, .teal), (0x0000FF, .blue), (0x800080, .purple), (0xFFC0CB, .pink),
    (0x8B4513, .brown), (0xF5DEB3, .beige), (0x000000, .black), (0x808080, .grey),
    (0xFFFFFF, .white), (0x000080, .dark), (0xFFFFE0, .light),
  ])
  func coloursHaveTheirUsualNames(hex: Int, name: ColorName) {
    let bytes = [16, 8, 0].map { UInt8(hex >> $0 & 255) }
    let names = ColorName.all(in: Bitmap(size: PixelSize(width: 1, height: 1), bytes: bytes))
    #expect(names.contains(name), "\(names)")
  }
}
