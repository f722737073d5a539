// Exercise 2: Delegate
//
// The album deletes photos without a word. Give its delegate a say.
//
// 1. Delete a photo only if the delegate agrees. With no delegate, keep it.
// 2. Once a photo is gone, tell the delegate.
//
// Check your work with: swift run lessons check 2

import ShopbellEvents

protocol AlbumDelegate: AnyObject {
  func shouldDelete(_ photo: String) -> Bool
  func didDelete(_ photo: String)
}

final class Album {
  let delegate: WeakDelegate<any AlbumDelegate> = WeakDelegate()
  private(set) var photos: [String] = ["beach", "cat"]

  func delete(_ photo: String) {
    photos.removeAll { $0 == photo }
  }
}
