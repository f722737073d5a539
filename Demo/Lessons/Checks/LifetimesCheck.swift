import ShopbellEvents

@MainActor func checkLifetimes() -> [Goal] { inboxGoals() + uploaderGoals() }

@MainActor private func inboxGoals() -> [Goal] {
  let center = EventCenter()
  var inbox: Inbox? = Inbox(center: center)
  weak let closed = inbox
  for _ in 1...2 { center.post(MailArrived()) }
  let unread = inbox?.unread ?? 0
  inbox = nil
  let survivors = center.observers.map { "\($0.site)" }.joined(separator: ", ")

  return [
    Goal(
      "An open inbox counts its mail", expected: 2, got: unread,
      hint: "What keeps the observation alive once init has returned?"),
    Goal(
      "A closed inbox is freed, and stops listening", isMet: closed == nil && survivors.isEmpty,
      otherwise: survivors.isEmpty
        ? "The inbox is still alive." : "The center still has an observer from \(survivors).",
      hint: "What does that closure hold on to, and what holds the closure?"),
  ]
}

private func uploaderGoals() -> [Goal] {
  let center = EventCenter()
  let trace = EventTrace()
  center.trace = trace
  var uploader: Uploader? = Uploader(center: center)
  let answers = [10, 11].compactMap { uploader?.canUpload(megabytes: $0) }
  weak let policy = uploader?.delegate.value
  let hadPolicy = policy != nil
  uploader = nil
  let steps = trace.entries.prefix(1).map { "The trace says \"\($0.kind)\". " }.joined()

  return [
    Goal(
      "The policy allows 10 megabytes, and refuses 11", expected: [true, false], got: answers,
      hint: hadPolicy
        ? "The policy is alive. Is its answer the one that is returned?"
        : steps + "A delegate is held weakly, so who owns this one?"),
    Goal(
      "The policy lives exactly as long as its uploader", isMet: hadPolicy && policy == nil,
      otherwise: hadPolicy ? "It outlived the uploader." : "It was gone before it was needed.",
      hint: "It needs one strong reference, from something with the right lifetime."),
  ]
}
