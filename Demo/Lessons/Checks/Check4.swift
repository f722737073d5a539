import LessonKit
import ShopbellEvents

/// Lifetimes.
func check4() -> Check {
  Check(
    hints: [
      "Draw who holds whom. Around the inbox the arrows make a ring. To the policy there is none.",
      "The inbox holds its token, which holds the closure, which holds self. Pass owner: self, "
        + "and use the closure's first argument in place of self.",
      "A WeakDelegate does not keep its delegate alive. Give the uploader a property that does.",
    ],
    goals: [
      Goal(
        "Each open inbox counts the mail since it was opened",
        hint: "What keeps the observation alive once init has returned?"
      ) { run in
        let first = Inbox(center: run.center)
        run.center.post(MailArrived())
        let second = Inbox(center: run.center)
        for _ in 1...2 { run.center.post(MailArrived()) }
        await run.center.settle()
        return Outcome(expected: [3, 2], got: [first.unread, second.unread])
      },
      Goal(
        "A closed inbox is freed, and stops listening",
        hint: "What does that closure hold on to, and what holds the closure?"
      ) { run in
        var inbox: Inbox? = Inbox(center: run.center)
        weak let closed = inbox
        run.center.post(MailArrived())
        await run.center.settle()
        run.note("the inbox is closed", from: "Check4", to: "Check4")
        inbox = nil
        let survivors = run.center.observers.map { "\($0.site)" }.joined(separator: ", ")
        run.center.post(MailArrived())
        return Outcome(
          isMet: closed == nil && survivors.isEmpty,
          otherwise: survivors.isEmpty
            ? "The inbox is still alive." : "The center still has an observer from \(survivors).")
      },
      Goal(
        "The policy allows 10 megabytes, and refuses 11",
        hint: "A delegate is held weakly, so who owns this one?"
      ) { run in
        let uploader = Uploader(center: run.center)
        return Outcome(
          expected: [true, false], got: [10, 11].map { uploader.canUpload(megabytes: $0) },
          hint: uploader.delegate.value == nil
            ? nil : "The policy is alive. Is its answer the one that is returned?")
      },
      Goal(
        "With its delegate taken away, an uploader refuses",
        hint: "The answer must come through the delegate. With nobody to ask, it is no."
      ) { run in
        let uploader = Uploader(center: run.center)
        uploader.delegate.value = nil
        return Outcome(expected: false, got: uploader.canUpload(megabytes: 1))
      },
      Goal(
        "The policy lives exactly as long as its uploader",
        hint: "It needs one strong reference, from something with the right lifetime."
      ) { run in
        var uploader: Uploader? = Uploader(center: run.center)
        _ = uploader?.canUpload(megabytes: 1)
        weak let policy = uploader?.delegate.value
        let hadPolicy = policy != nil
        uploader = nil
        return Outcome(
          isMet: hadPolicy && policy == nil,
          otherwise: hadPolicy ? "It outlived the uploader." : "It was gone before it was needed.")
      },
    ])
}
