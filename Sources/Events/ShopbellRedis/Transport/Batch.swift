import Foundation

/// Events with consecutive numbers, which are appended together.
struct Batch {
  let writer: String
  let firstNumber: Int
  /// All the events' JSON in one piece, since freeing what another thread allocated slows both.
  private var bytes: [UInt8] = []
  private var ranges: [Range<Int>] = []

  init(writer: String, firstNumber: Int) { (self.writer, self.firstNumber) = (writer, firstNumber) }

  var count: Int { ranges.count }
  var size: Int { bytes.count }
  var lastNumber: Int { firstNumber + count - 1 }

  mutating func append(_ json: Data) {
    ranges.append(size..<size + json.count)
    json.withUnsafeBytes { bytes.append(contentsOf: $0) }
  }

  func forEachEvent(_ body: (_ json: ArraySlice<UInt8>, Origin) -> Void) {
    for (number, range) in zip(firstNumber..., ranges) {
      body(bytes[range], Origin(writer: writer, number: number, following: lastNumber - number))
    }
  }
}
