import Foundation

/// The wallpaper that a credit was spent on. An id alone does not tell, because any catalog can
/// use any id.
package struct Unlock: Hashable, Sendable, Codable {
  package enum Origin: String, Sendable, Codable {
    /// The store's own release with this id.
    case store
    /// The published wallpaper that shows one of ``pictures``, whatever it is called now.
    case published
    /// Stored in format 1, which kept only the id. It holds in every catalog, as it did then.
    case unknown
  }

  package struct Picture: Hashable, Sendable, Codable {
    package let fingerprint: Data
    /// What the catalog gave, which finds the wallpaper again if its id changes.
    package let blurHash: String?

    package init(fingerprint: Data, blurHash: String?) {
      self.fingerprint = fingerprint
      self.blurHash = blurHash
    }
  }

  /// The wallpaper's id at the time.
  package let id: String
  package let origin: Origin
  /// One for each variant of a published wallpaper.
  package let pictures: [Picture]

  package init(id: String, origin: Origin = .store, pictures: [Picture] = []) {
    self.id = id
    self.origin = origin
    self.pictures = pictures
  }
}
