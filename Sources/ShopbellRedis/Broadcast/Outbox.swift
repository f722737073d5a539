import Foundation

/// The events that Redis has not confirmed yet, numbered from one.
struct Outbox {
  /// What keeping an event costs, besides its JSON.
  private static let overhead: Int = 64
  /// Redis does nothing else while it appends a batch.
  private static let maximumBatchCount: Int = 500
  private static let maximumBatchSize: Int = 256 << 10

  private let writer: String
  private let maximumSize: Int
  private var batches: [Batch] = []
  private var size = 0
  /// The size of the last batch, or `nil` once it has been sent: a retry must be the same batch.
  private var openBatchSize: Int?
  private(set) var addedCount: Int = 0
  private(set) var confirmedCount: Int = 0

  init(writer: String, maximumSize: Int) {
    self.writer = writer
    self.maximumSize = maximumSize
  }

  var isEmpty: Bool { batches.isEmpty }

  /// Adds an event if there is room, and says whether there was.
  mutating func add(_ json: Data) -> Bool {
    guard json.count + Self.overhead <= maximumSize - size else { return false }
    size += json.count + Self.overhead
    addedCount += 1
    if let open = openBatchSize, open < Self.maximumBatchSize,
      batches[batches.count - 1].events.count < Self.maximumBatchCount
    {
      batches[batches.count - 1].events.append(json)
      openBatchSize = open + json.count
    } else {
      batches.append(Batch(writer: writer, firstNumber: addedCount, events: [json]))
      openBatchSize = json.count
    }
    return true
  }

  /// The batch to send, which stays here until it is confirmed.
  mutating func nextBatch() -> Batch? {
    if batches.count == 1 { openBatchSize = nil }
    return batches.first
  }

  mutating func confirmBatch() {
    let batch = batches.removeFirst()
    size -= batch.events.reduce(0) { $0 + $1.count + Self.overhead }
    confirmedCount = batch.lastNumber
  }
}
