/// Everything about a post but the event.
struct Envelope {
  let channel: Channel
  var sender: AnyObject?
  let site: CallSite
  var isSticky: Bool = false
  /// Whether to interrupt a delivery that is under way on this thread.
  var isImmediate: Bool = false
  /// An observer that must not hear this post.
  var excluded: Observer?
  var traced: TracedMessage?
}
