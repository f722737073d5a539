import Foundation
import ShopbellEvents

/// Follows one stream, and hands on each event that another writer appends.
struct Reader<E: Event & Decodable>: Sendable {
  private static var pageLength: Int { 256 }
  /// Reading pauses while the center's async handlers and actors have more calls than this to make.
  private static var maximumBacklog: Int { 4096 }

  let stream: String
  let start: StreamExtent
  let ownWriter: String
  let link: Link
  let center: EventCenter
  let options: RedisOptions

  func start(delivering deliver: @escaping @Sendable (E) -> Void) {
    link.run {
      var (position, repeats) = (ReadPosition(after: start), RepeatFilter())
      let decoder = JSONDecoder()
      while !link.isStopped {
        let (entries, loss) = position.advance(through: try read(after: position.id))
        if let loss { report(loss) }
        for entry in entries where entry.origin?.writer != ownWriter {
          guard entry.origin.map({ repeats.admit($0) }) ?? true else { continue }
          while center.backlog > Self.maximumBacklog, !link.isStopped {
            link.pause(for: .milliseconds(1))
          }
          if link.isStopped { return }
          do throws(RedisError) {
            deliver(try entry.decode(E.self, with: decoder, maximumSize: options.maximumEventSize))
          } catch {
            options.onProblem(error.on(stream))
          }
        }
      }
    }
  }

  private func read(after id: EntryID) throws(RedisError) -> Page {
    try link.retrying { connection throws(RedisError) in
      try connection.read(stream, after: id, count: Self.pageLength, waiting: .milliseconds(500))
    }
  }

  private func report(_ loss: ReadPosition.Loss) {
    let problem =
      switch loss {
      case .trimmed(let count):
        RedisError(.gap, "\(count) of the entries were trimmed before this process read them")
      case .rolledBack:
        RedisError(.reset, "the stream went back to an earlier state, so events may be lost")
      case .replaced:
        RedisError(.reset, "the stream was deleted, so events may be lost")
      }
    options.onProblem(problem.on(stream))
  }
}
