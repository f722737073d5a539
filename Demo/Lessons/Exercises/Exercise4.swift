// Exercise 4: Lifetimes
//
// One object here lives too long, and one dies too soon.
//
// 1. An inbox must count mail while it is open, and be freed once it is closed.
// 2. An uploader must get its policy's answer through `delegate`, and take the
//    policy with it when it is freed.
//
// Check your work with: swift run lessons check 4

import ShopbellEvents

struct MailArrived: MainActorEvent {}

@MainActor final class Inbox {
  private(set) var unread: Int = 0
  private var token: EventToken?

  init(center: EventCenter) {
    token = center.observe(MailArrived.self) { _ in self.unread += 1 }
  }
}

final class UploadPolicy {
  func allows(megabytes: Int) -> Bool { megabytes <= 10 }
}

final class Uploader {
  let delegate: WeakDelegate<UploadPolicy>

  init(center: EventCenter) {
    delegate = WeakDelegate(center: center)
    delegate.value = UploadPolicy()
  }

  func canUpload(megabytes: Int) -> Bool {
    delegate.ask("allows", default: false) { $0.allows(megabytes: megabytes) }
  }
}
