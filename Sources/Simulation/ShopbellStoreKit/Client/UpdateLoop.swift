import ShopbellStore
import Synchronization

/// What one of the app's `for await` loops has yet to deal with.
///
/// Each item is a piece of work, which ends when the loop asks for the next item or is freed.
final class UpdateLoop<Item: Sendable>: Sendable {
  private let buffer = AsyncStream<(Item, CancelToken)>.makeStream()
  private let currentWork = Mutex<CancelToken?>(nil)

  func append(_ item: Item, work: CancelToken) { buffer.continuation.yield((item, work)) }
  func finish() { buffer.continuation.finish() }

  func next(isolation actor: isolated (any Actor)?) async -> Item? {
    currentWork.withLock { $0.take() }?.cancel()
    // From here on the items answer for this task.
    PendingWork.ofDetachedTask?.cancel()
    var iterator = buffer.stream.makeAsyncIterator()
    guard let (item, work) = await iterator.next(isolation: actor) else { return nil }
    currentWork.withLock { $0 = work }
    return item
  }
}
