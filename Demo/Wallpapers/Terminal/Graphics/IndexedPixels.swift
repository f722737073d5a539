/// A picture in at most 256 colours of its own.
struct IndexedPixels: Sendable {
  private typealias RGB = SIMD3<Float>

  private static let mostSamples: Int = 16_000

  let width: Int
  /// In per cent, which is as fine as sixel goes.
  let palette: [SIMD3<Int>]
  private(set) var indices: [UInt8] = []

  init(_ bytes: [UInt8], width: Int, colors: Int) {
    func pixel(_ index: Int) -> RGB {
      RGB(Float(bytes[index * 3]), Float(bytes[index * 3 + 1]), Float(bytes[index * 3 + 2]))
    }
    let count = bytes.count / 3
    let samples = stride(from: 0, to: count, by: count / Self.mostSamples | 1).map(pixel)
    self.width = width
    palette = Self.choose(colors, for: samples).map { SIMD3($0 / 2.55, rounding: .toNearestOrEven) }

    // Each pixel passes most of its error to those still to come, which hides the steps of a sky.
    var finder = Finder(palette: palette.map { RGB($0) * 2.55 })
    var (errors, below) = ([RGB](repeating: .zero, count: width + 2), [RGB]())
    for y in 0..<count / max(width, 1) {
      below = [RGB](repeating: .zero, count: width + 2)
      for x in 0..<width {
        let wanted = pixel(y * width + x) + errors[x + 1]
        let index = finder.nearest(to: wanted)
        let error = (wanted - finder.palette[index]) / 18
        indices.append(UInt8(index))
        errors[x + 2] += error * 7
        below[x] += error * 3
        below[x + 1] += error * 5
        below[x + 2] += error
      }
      errors = below
    }
  }

  /// Splits the group of samples that its mean serves worst, until there are enough groups.
  private static func choose(_ count: Int, for samples: [RGB]) -> [RGB] {
    var groups = [Group(samples)]
    while groups.count < count,
      let worst = groups.indices.max(by: { groups[$0].error.max() < groups[$1].error.max() }),
      groups[worst].error.max() > Float(groups[worst].samples.count) / 4
    {
      let group = groups.remove(at: worst)
      let channel = (0..<3).max { group.error[$0] < group.error[$1] } ?? 0
      var samples = group.samples
      let split = samples.partition { $0[channel] > group.mean[channel] }
      groups += [Group(Array(samples[..<split])), Group(Array(samples[split...]))]
    }
    return groups.map(\.mean)
  }

  private struct Group {
    let samples: [RGB]
    let mean: RGB
    /// The squared distance from the mean, summed for each channel.
    let error: RGB

    init(_ samples: [RGB]) {
      let mean = samples.reduce(.zero, +) / Float(max(samples.count, 1))
      (self.samples, self.mean) = (samples, mean)
      error = samples.reduce(.zero) { $0 + ($1 - mean) * ($1 - mean) }
    }
  }

  /// Finds the nearest colour of a palette, and remembers it for others that are almost the same.
  private struct Finder {
    let palette: [RGB]
    private var known: [Int16] = Array(repeating: -1, count: 1 << 18)

    init(palette: [RGB]) {
      self.palette = palette
    }

    mutating func nearest(to color: RGB) -> Int {
      func level(_ value: Float) -> Int { min(max(Int(value), 0), 255) >> 2 }
      func distance(_ index: Int) -> Float {
        ((palette[index] - color) * (palette[index] - color)).sum()
      }
      let key = level(color.x) << 12 | level(color.y) << 6 | level(color.z)
      if known[key] < 0 {
        known[key] = Int16(palette.indices.min { distance($0) < distance($1) } ?? 0)
      }
      return Int(known[key])
    }
  }
}
