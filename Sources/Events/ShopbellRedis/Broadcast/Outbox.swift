import Foundation

/// The events that Redis has not confirmed yet, numbered from one.
struct Outbox {
  /// What keeping an event costs, besides its JSON.
  private static let overhead: Int = 64
  /// Redis does nothing else while it appends a batch.
  private static let maximumBatchCount: Int = 1000
  private static let maximumBatchSize: Int = 256 << 10

  private let writer: String
  private let maximumSize: Int
  private var batches: [Batch] = []
  private var size = 0
  /// Whether the first batch has been sent. It cannot grow then, since a retry must be the same.
  private var isFirstSent = false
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
    if !hasOpenBatch { batches.append(Batch(writer: writer, firstNumber: addedCount)) }
    batches[batches.count - 1].append(json)
    return true
  }

  /// The batch to send, which stays here until it is confirmed.
  mutating func nextBatch() -> Batch? {
    isFirstSent = !isEmpty
    return batches.first
  }

  mutating func confirmBatch() {
    let batch = batches.removeFirst()
    size -= batch.size + batch.count * Self.overhead
    confirmedCount = batch.lastNumber
    isFirstSent = false
  }

  private var hasOpenBatch: Bool {
    guard batches.count > (isFirstSent ? 1 : 0), let last = batches.last else { return false }
    return last.count < Self.maximumBatchCount && last.size < Self.maximumBatchSize
  }
}
