import Foundation
import ShopbellEvents

/// Follows one stream, and hands on each event that another writer appends.
struct Reader<E: Event & Decodable>: Sendable {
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
      var plan = ReadPlan(after: start, ownWriter: ownWriter)
      let decoder = JSONDecoder()
      while !link.isStopped {
        let (news, loss) = plan.accept(try read(plan))
        if let loss { report(loss) }
        for entry in news {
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

  private func read(_ plan: ReadPlan) throws(RedisError) -> Page {
    try link.retrying { connection throws(RedisError) in
      try connection.read(
        stream, after: plan.lastID, count: plan.pageLength, waiting: .milliseconds(500))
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
