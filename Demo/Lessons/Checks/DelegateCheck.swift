import ShopbellEvents

func checkDelegate() -> [Goal] {
  /// Notes each call, and whether the photo was in the album at that moment.
  final class Witness: AlbumDelegate {
    let album = Album()
    let answer: Bool
    var calls: [String] = []

    init(answer: Bool) {
      self.answer = answer
      album.delegate.value = self
      album.delete("cat")
    }

    func shouldDelete(_ photo: String) -> Bool {
      calls.append("asked about \(photo) \(album.photos.contains(photo) ? "before" : "after")")
      return answer
    }

    func didDelete(_ photo: String) {
      calls.append("told of \(photo) \(album.photos.contains(photo) ? "before" : "after")")
    }
  }

  let (agreeing, refusing) = (Witness(answer: true), Witness(answer: false))
  let alone = Album()
  alone.delete("cat")

  return [
    Goal(
      "When the delegate says yes, the cat goes", expected: ["beach"], got: agreeing.album.photos,
      hint: "A yes should remove that one photo."),
    Goal(
      "When it says no, the cat stays", expected: ["beach", "cat"], got: refusing.album.photos,
      hint: "Does the album ask, and does anything depend on the answer?"),
    Goal(
      "With no delegate, the cat stays", expected: ["beach", "cat"], got: alone.photos,
      hint: "Who answers a question when there is nobody to ask?"),
    Goal(
      "The delegate is asked before the deletion, and told after it",
      expected: ["asked about cat before", "told of cat after"], got: agreeing.calls,
      hint: "The names give the order: \"should\" looks ahead, and \"did\" looks back."),
    Goal(
      "A delegate that says no is asked, and then left alone",
      expected: ["asked about cat before"], got: refusing.calls,
      hint: "It needs one question, and no report of what never happened."),
  ]
}
