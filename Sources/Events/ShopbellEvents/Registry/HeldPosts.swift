/// The posts that reached new observers while these were still getting their sticky events.
struct HeldPosts {
  typealias Post = (Frame) -> Void

  private struct Backlog {
    var posts: [Post] = []
    var total = 0
  }

  private var backlogs: [ObjectIdentifier: Backlog] = [:]

  /// Returns how many posts have been held for the observer in all.
  mutating func append(_ post: @escaping Post, for observer: Observer) -> Int {
    backlogs[ObjectIdentifier(observer), default: Backlog()].posts.append(post)
    backlogs[ObjectIdentifier(observer)]?.total += 1
    return backlogs[ObjectIdentifier(observer)]?.total ?? 0
  }

  /// Removes and returns the observer's posts. If there are none, it forgets the observer.
  mutating func take(for observer: Observer) -> [Post]? {
    guard let backlog = backlogs.removeValue(forKey: ObjectIdentifier(observer)),
      !backlog.posts.isEmpty
    else { return nil }
    backlogs[ObjectIdentifier(observer)] = Backlog(total: backlog.total)
    return backlog.posts
  }
}
