import Foundation
import TestSupport
import Testing
import WallpaperArt

struct ArtTests {
  let releases = (0..<Release.openingCount).map(Release.init(number:))

  @Test func aQuarterOfTheReleasesAreFreeAndNoIdRepeats() {
    #expect(releases.count >= 40)
    #expect(releases.count(where: \.isFree) * 4 == releases.count)
    #expect(Set(releases.map { $0.tags[0] }).count >= 8)
    #expect(Set((0..<500).map { Release(number: $0).id }).count == 500)
  }

  @Test func everyVariantIsAPictureOfItsOwnAndAlwaysTheSame() {
    let size = PixelSize(width: 12, height: 8)
    let pictures = releases.flatMap(\.variants).map { $0.artwork.render(size).bytes }
    #expect(Set(pictures).count == pictures.count)
    #expect(pictures.allSatisfy { Set($0).count > 20 })
    #expect(Release(number: 0).variants[0].artwork.render(size).bytes == pictures[0])
  }

  @Test(arguments: [(1, 1), (1, 300), (300, 1), (3, 40)])
  func everyGeneratorPaintsExtremeShapes(width: Int, height: Int) {
    for release in releases.prefix(13) {
      let bitmap = release.variants[0].artwork.render(PixelSize(width: width, height: height))
      #expect(bitmap.bytes.contains { $0 > 0 }, "\(release.id)")
    }
  }

  @Test func everyReleaseHasANameOfItsOwn() {
    let titles = (0..<Release.finalCount).map { Release(number: $0).title }
    #expect(Set(titles).count == titles.count)
    #expect(!titles.joined().contains { $0.isNumber })
  }

  /// The sums of each third of the bytes, as the store painted these ids before they had titles.
  @Test(arguments: [
    (52, "ridges-5", [25971, 27743, 12584]), (58, "orbit-5", [6971, 10153, 5745]),
    (73, "strands-6", [5032, 9186, 2727]),
  ])
  func anIdKeepsItsPicture(number: Int, id: String, sums: [Int]) {
    let release = Release(number: number)
    let bytes = release.variants[0].artwork.render(PixelSize(width: 16, height: 9)).bytes
    #expect(release.id == id)
    for (third, sum) in sums.enumerated() {
      let painted = bytes[third * 144..<(third + 1) * 144].reduce(0) { $0 + Int($1) }
      #expect(abs(painted - sum) < 10)
    }
  }

  @Test(arguments: [PixelSize(width: 30, height: 65), PixelSize(width: 40, height: 40)])
  func thePlanetsRingsFitAnUprightPicture(size: PixelSize) {
    for release in releases where release.tags[0] == "orbit" {
      let bytes = release.variants[0].artwork.render(size).bytes
      let edges = (0..<size.height).flatMap { [$0 * size.width, ($0 + 1) * size.width - 1] }
      let isBright = { (pixel: Int) in bytes[pixel * 3..<pixel * 3 + 3].contains { $0 > 150 } }
      #expect(!edges.contains(where: isBright), "\(release.id)")
      #expect((0..<size.area).count(where: isBright) > size.area / 40)
    }
  }

  @Test func theRibbonRunsTheLengthOfAPhone() {
    for release in releases where release.tags[0] == "strands" {
      let bytes = release.variants[0].artwork.render(PixelSize(width: 12, height: 26)).bytes
      let rows = stride(from: 0, to: bytes.count, by: 36).map { bytes[$0..<$0 + 36] }
      #expect(rows.allSatisfy { row in row.contains { $0 > 60 } }, "\(release.id)")
    }
  }

  @Test func sizesAreReadWithinTheLimits() {
    #expect(PixelSize("4K") == PixelSize(width: 3840, height: 2160))
    #expect(PixelSize("2560 × 1440") == PixelSize(width: 2560, height: 1440))
    for text in [
      "", "0x5", "5x", "-1x5", "16385x1", "9000x9000", "1x2x3", "99999999999x99999999999",
    ] {
      #expect(PixelSize(text) == nil, "\(text)")
    }
  }

  @Test func fillingAveragesAndCropsEvenly() {
    let greys: [UInt8] = [9, 0, 100, 9, 9, 100, 200, 9]
    let bitmap = Bitmap(
      size: PixelSize(width: 4, height: 2), bytes: greys.flatMap { [$0, $0, $0] })
    #expect(bitmap.filling(PixelSize(width: 1, height: 1)).bytes == [100, 100, 100])
  }

  @Test func damagedPNGsAreRefused() throws {
    let png = try flatPNG([1, 2, 3])
    for data in [Data(), Data("GIF89a and more".utf8), png.prefix(png.count - 20)] {
      #expect(throws: PNG.Failure.self) { try PNG.decode(data) }
    }
  }

  @Test func malformedBlurHashesAreRefused() {
    for text in ["", "L", "LEHV6nWB2yk8pyo0adR*.7kCMdn", "LEHV6nWB2yk8pyo0adR*.7kCMd é"] {
      #expect(BlurHash(text) == nil)
    }
  }
}

@Suite(.enabled(if: Executable.python != nil))
struct ArtAgainstPythonTests {
  @Test func blurHashAgreesWithThePackageOnPyPI() async throws {
    struct Answer: Decodable {
      let pixels: [UInt8]
      let hash: String
      let blur: [UInt8]
    }
    let folder = try TemporaryFolder()
    let cases = [(4, 3), (1, 1), (9, 9), (2, 5), (4, 3), (6, 1)].enumerated().map { number, terms in
      (
        Release(number: number).variants[0].artwork.render(PixelSize(width: 16, height: 11)),
        terms.0, terms.1
      )
    }
    let jobs = try cases.enumerated().map { number, job -> [Any] in
      [try folder.write(PNG.encode(job.0), to: "\(number).png").path, job.1, job.2]
    }
    let script = """
      import blurhash, json, sys
      from PIL import Image
      answers = []
      for path, columns, rows in json.load(sys.stdin):
          image = Image.open(path)
          pixels = [[image.getpixel((x, y)) for x in range(16)] for y in range(11)]
          text = blurhash.encode(pixels, columns, rows)
          blur = [c for row in blurhash.decode(text, 7, 5) for pixel in row for c in pixel]
          answers.append({"pixels": list(image.tobytes()), "hash": text, "blur": blur})
      json.dump(answers, sys.stdout)
      """
    let answers = try JSONDecoder().decode(
      [Answer].self,
      from: await python("-c", script, input: JSONSerialization.data(withJSONObject: jobs)))
    try #require(answers.count == cases.count)
    for ((bitmap, columns, rows), answer) in zip(cases, answers) {
      #expect(answer.pixels == bitmap.bytes)
      #expect(BlurHash(of: bitmap, columns: columns, rows: rows).text == answer.hash)
      #expect(BlurHash(answer.hash)?.bitmap(PixelSize(width: 7, height: 5)).bytes == answer.blur)
    }
  }

  @Test func everyKindOfPNGReadsAsTheSameGrey() async throws {
    let folder = try TemporaryFolder()
    let script = """
      import sys
      from PIL import Image
      for mode in ["L", "LA", "P", "RGB", "RGBA"]:
          Image.new("L", (2, 1), 102).convert(mode).save(f"{sys.argv[1]}/{mode}.png")
      Image.new("I;16", (2, 1), 102 * 257).save(f"{sys.argv[1]}/16.png")
      """
    try await python("-c", script, folder.path)
    for mode in ["L", "LA", "P", "RGB", "RGBA", "16"] {
      let bitmap = try PNG.decode(Data(contentsOf: folder.file("\(mode).png")))
      #expect(bitmap.bytes == Array(repeating: 102, count: 6), "\(mode)")
    }
  }
}
