// Solution 4: Lifetimes
//
// Ownership runs one way: the center does not own the inbox, and the uploader
// does own its policy.

import ShopbellEvents

struct MailArrived: MainActorEvent {}

@MainActor final class Inbox {
  private(set) var unread: Int = 0

  init(center: EventCenter) {
    center.observe(MailArrived.self, owner: self) { inbox, _ in
      inbox.unread += 1
    }
  }
}

final class UploadPolicy {
  func allows(megabytes: Int) -> Bool { megabytes <= 10 }
}

final class Uploader {
  let delegate: WeakDelegate<UploadPolicy>
  private let policy: UploadPolicy = UploadPolicy()

  init(center: EventCenter) {
    delegate = WeakDelegate(center: center)
    delegate.value = policy
  }

  func canUpload(megabytes: Int) -> Bool {
    delegate.ask("allows", default: false) { $0.allows(megabytes: megabytes) }
  }
}
