// Solution 2: Delegate
//
// "Should" comes before the deed and has an answer. "Did" comes after it.

import ShopbellEvents

protocol AlbumDelegate: AnyObject {
  func shouldDelete(_ photo: String) -> Bool
  func didDelete(_ photo: String)
}

final class Album {
  let delegate: WeakDelegate<any AlbumDelegate> = WeakDelegate()
  private(set) var photos: [String] = ["beach", "cat"]

  func delete(_ photo: String) {
    let isAllowed = delegate.ask("shouldDelete", default: false) {
      $0.shouldDelete(photo)
    }
    guard isAllowed else { return }
    photos.removeAll { $0 == photo }
    delegate.tell("didDelete") { $0.didDelete(photo) }
  }
}
