import BenchmarkSupport
import Foundation
import ShopbellEvents
import Synchronization

/// What a post costs when several threads post to one center at once.
struct ThreadTimes {
  /// The time for all threads to finish, divided by all of their posts.
  let elapsed: Double
  /// The mean processor time of a post. Contention would make it grow with the threads.
  let processor: Double

  init(postingTo center: EventCenter, threads: Int) {
    let posts = 200_000
    let total = Mutex(0.0)
    let done = DispatchSemaphore(value: 0)
    let time = Stopwatch.wall.time {
      for _ in 0..<threads {
        Thread.detachNewThread {
          let each = Stopwatch.thread.timeEach(of: posts) { center.post(Tick(value: $0)) }
          total.withLock { $0 += each }
          done.signal()
        }
      }
      for _ in 0..<threads { done.wait() }
    }
    elapsed = time / Double(posts * threads)
    processor = total.withLock { $0 } / Double(threads)
  }
}
