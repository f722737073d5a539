import Foundation
import TestSupport

/// One ASN.1 value as a tree, to re-encode a receipt in ways that keep its lengths consistent.
struct ASN1Node {
  enum Length: CaseIterable { case shortest, padded, indefinite }

  var tag: UInt8
  var bytes: [UInt8] = []
  var children: [ASN1Node] = []
  var length = Length.shortest

  init(tag: UInt8, bytes: [UInt8] = [], children: [ASN1Node] = []) {
    (self.tag, self.bytes, self.children) = (tag, bytes, children)
  }

  init(_ der: Data) {
    var rest = [UInt8](der)[...]
    self.init(reading: &rest)
  }

  private init(reading rest: inout ArraySlice<UInt8>) {
    tag = rest.removeFirst()
    var count = Int(rest.removeFirst())
    if count > 0x80 {
      count = (0x80..<count).reduce(0) { sum, _ in sum << 8 | Int(rest.removeFirst()) }
    }
    var contents = rest.prefix(count)
    rest.removeFirst(count)
    if tag & 0x20 == 0 { bytes = Array(contents) }
    while tag & 0x20 != 0 && !contents.isEmpty { children.append(ASN1Node(reading: &contents)) }
  }

  subscript(path: [Int]) -> ASN1Node {
    get { path.isEmpty ? self : children[path[0]][Array(path.dropFirst())] }
    set {
      if path.isEmpty {
        self = newValue
      } else {
        children[path[0]][Array(path.dropFirst())] = newValue
      }
    }
  }

  func paths(depth: Int) -> [[Int]] {
    [[]]
      + children.indices.flatMap { index in
        depth == 0 ? [] : children[index].paths(depth: depth - 1).map { [index] + $0 }
      }
  }

  var encoded: Data {
    let contents = children.reduce(Data(bytes)) { $0 + $1.encoded }
    if length == .indefinite { return [tag, 0x80] + contents + [0, 0] }
    if length == .shortest && contents.count < 0x80 {
      return [tag, UInt8(contents.count)] + contents
    }
    let digits = withUnsafeBytes(of: UInt32(contents.count).bigEndian, Array.init)
      .drop { $0 == 0 && length == .shortest }
    return Data([tag, 0x80 + UInt8(digits.count)] + digits) + contents
  }

  /// The receipt as Xcode lays it out: indefinite lengths, and the payload in pieces.
  func asXcodeWould(pieceSize: Int) -> ASN1Node {
    var copy = self
    let path = [1, 0, 2, 1, 0]
    let payload = self[path].bytes
    copy[path] = ASN1Node(
      tag: 0x24,
      children: stride(from: 0, to: payload.count, by: pieceSize).map {
        ASN1Node(tag: 0x04, bytes: Array(payload[$0...].prefix(pieceSize)))
      })
    for depth in 0...path.count { copy[Array(path.prefix(depth))].length = .indefinite }
    return copy
  }

  func mutated(using random: inout SplitMix64) -> ASN1Node {
    var copy = self
    // Stay out of the certificates, where any change only breaks their signatures.
    let places = paths(depth: 6).filter { !$0.starts(with: [1, 0, 3]) || $0.count <= 4 }
    let path = places.randomElement(using: &random)!
    var node = self[path]
    switch Int.random(in: 0..<7, using: &random) {
    case 0, 1: node.length = Length.allCases.randomElement(using: &random)!
    case 2: node.children.shuffle(using: &random)
    case 3: node.children = node.children.filter { _ in Int.random(in: 0..<4, using: &random) > 0 }
    case 4: node.children.append(self[places.randomElement(using: &random)!])
    case 5: node = ASN1Node(tag: node.tag | 0x20, children: [node])
    default: node.bytes.insert(0, at: 0)
    }
    copy[path] = node
    return copy
  }
}
