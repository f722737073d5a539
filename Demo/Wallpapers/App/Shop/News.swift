import ShopbellEvents

/// Something went wrong that nobody was waiting for, and the program carries on.
struct Warning: MainActorEvent {
  let text: String
}

/// The request was understood, and the answer is no.
struct Refusal: Error, CustomStringConvertible {
  static let cancelled: Refusal = Refusal("You cancelled, and nothing was charged.")
  static let outdated: Refusal = Refusal(
    "Your purchases changed while the payment sheet was open, so nothing was charged.")

  let description: String

  init(_ description: String) {
    self.description = description
  }
}
