import ShopbellEvents

/// The wallpapers on show are different.
struct CatalogChanged: MainActorEvent {}

/// Something went wrong that nobody was waiting for, and the program carries on.
struct Warning: MainActorEvent {
  let text: String
}

/// The request was understood, and the answer is no.
struct Refusal: Error, CustomStringConvertible {
  static let cancelled: Refusal = Refusal("You cancelled, and nothing was charged.")

  let description: String

  init(_ description: String) {
    self.description = description
  }
}
