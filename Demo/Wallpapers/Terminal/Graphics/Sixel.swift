/// DEC's sixel graphics, which paint over the text at the cursor, six rows of pixels at a time.
enum Sixel {
  /// Which of a column's six pixels have one colour.
  private typealias Stroke = (x: Int, bits: UInt8)

  static func sequence(for picture: IndexedPixels, in area: Rect) -> String {
    // `0;1` leaves unpainted pixels alone, so a last band of under six rows spills over nothing.
    var output = Array("\u{1B}P0;1q\"1;1;\(area.width);\(area.height)".utf8)
    for (index, color) in picture.palette.enumerated() {
      output += "#\(index);2;\(color.x);\(color.y);\(color.z)".utf8
    }
    for top in stride(from: area.y, to: area.maxY, by: 6) {
      if top > area.y { output += "-".utf8 }
      let band = Rect(x: area.x, y: top, width: area.width, height: min(area.maxY - top, 6))
      for (index, strokes) in strokes(of: picture, in: band).enumerated() where !strokes.isEmpty {
        output += "#\(index)".utf8
        append(strokes, to: &output)
        output += "$".utf8
      }
    }
    return String(decoding: output, as: UTF8.self) + "\u{1B}\\"
  }

  /// For each colour, its strokes from left to right.
  private static func strokes(of picture: IndexedPixels, in band: Rect) -> [[Stroke]] {
    var strokes = [[Stroke]](repeating: [], count: picture.palette.count)
    for x in 0..<band.width {
      for row in 0..<band.height {
        let color = Int(picture.indices[(band.y + row) * picture.width + band.x + x])
        if strokes[color].last?.x != x { strokes[color].append((x, 0)) }
        strokes[color][strokes[color].count - 1].bits |= 1 << row
      }
    }
    return strokes
  }

  private static func append(_ strokes: [Stroke], to output: inout [UInt8]) {
    func append(_ bits: UInt8, times: Int) {
      if times > 3 { output += "!\(times)".utf8 }
      output += repeatElement(0x3F + bits, count: times > 3 ? 1 : times)
    }
    var run: (bits: UInt8, count: Int, end: Int) = (0, 0, 0)
    for stroke in strokes {
      if stroke.x != run.end || stroke.bits != run.bits {
        append(run.bits, times: run.count)
        append(0, times: stroke.x - run.end)
        run.count = 0
      }
      run = (stroke.bits, run.count + 1, stroke.x + 1)
    }
    append(run.bits, times: run.count)
  }
}
