import Foundation

/// kitty's graphics protocol, in which the terminal keeps images and lays them over the text.
struct Kitty {
  private static let longestChunk: Int = 4096

  /// The parts on show, by image. The terminal holds no other image of ours.
  private var shown: [Int: [ImagePart]] = [:]

  /// Makes `parts` all that is on show. An image that stays in view is not sent again.
  mutating func show(_ parts: [ImagePart]) -> String {
    let wanted = Dictionary(grouping: parts.filter { $0.image.png != nil }, by: \.image.id)
    defer { shown = wanted }
    var output = shown.keys.filter { wanted[$0] == nil }.map { Self.command("a=d,d=I,i=\($0)") }
    for (id, parts) in wanted where parts != shown[id] {
      guard let png = parts[0].image.png else { continue }
      output.append(
        shown[id] == nil ? Self.upload(png, "a=t,i=\(id)") : Self.command("a=d,d=i,i=\(id)"))
      output += parts.map { $0.place.cursorMove + Self.command("a=p,i=\(id),\(Self.crop($0))") }
    }
    return output.joined()
  }

  /// Draws at the cursor. With no id, it replaces nothing that an earlier command drew.
  static func inline(_ png: Data, _ part: ImagePart) -> String { upload(png, "a=T,\(crop(part))") }

  private static func crop(_ part: ImagePart) -> String {
    let (pixels, cells) = (part.pixels, part.source)
    return "x=\(pixels.x),y=\(pixels.y),w=\(pixels.width),h=\(pixels.height),"
      + "c=\(cells.width),r=\(cells.height),C=1"
  }

  private static func upload(_ png: Data, _ keys: String) -> String {
    let text = png.base64EncodedData()
    return stride(from: 0, to: text.count, by: longestChunk).map { start in
      let end = min(start + longestChunk, text.count)
      return command(
        (start == 0 ? "\(keys),f=100," : "") + "m=\(end < text.count ? 1 : 0)",
        payload: ";" + String(decoding: text[start..<end], as: UTF8.self))
    }.joined()
  }

  /// `q=2` asks for no reply.
  private static func command(_ keys: String, payload: String = "") -> String {
    "\u{1B}_G\(keys),q=2\(payload)\u{1B}\\"
  }
}
