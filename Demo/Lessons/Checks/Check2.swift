import LessonKit
import ShopbellEvents

/// Delegate.
func check2() -> Check {
  Check(
    hints: [
      "delete has three steps: a question, the deed, and a report. The first decides the others.",
      "A WeakDelegate has ask(_:default:_:) for a question, and tell(_:_:) for a report.",
      "delegate.ask(\"shouldDelete\", default: false) { $0.shouldDelete(photo) } is the answer "
        + "of the delegate, or false if there is none.",
    ],
    goals: [
      Goal("When the delegate says yes, the cat goes", hint: "A yes should remove that one photo.")
      { Outcome(expected: ["beach"], got: AlbumWitness($0, allowing: "cat").album.photos) },
      Goal(
        "When it says no, the cat stays",
        hint: "Does the album ask, and does anything depend on the answer?"
      ) { Outcome(expected: ["beach", "cat"], got: AlbumWitness($0, allowing: nil).album.photos) },
      Goal(
        "With no delegate, the cat stays",
        hint: "Who answers a question when there is nobody to ask?"
      ) { _ in
        let album = Album()
        album.delete("cat")
        return Outcome(expected: ["beach", "cat"], got: album.photos)
      },
      Goal(
        "The delegate is asked before the deletion, and told after it",
        hint: "The names give the order: \"should\" looks ahead, and \"did\" looks back."
      ) { run in
        Outcome(
          expected: ["asked about cat before", "told of cat after"],
          got: AlbumWitness(run, allowing: "cat").calls)
      },
      Goal(
        "A delegate that says no is asked, and then left alone",
        hint: "It needs one question, and no report of what never happened."
      ) { run in
        Outcome(expected: ["asked about cat before"], got: AlbumWitness(run, allowing: nil).calls)
      },
      Goal(
        "A delegate may spare the cat and let the beach go",
        hint: "Each photo gets a question of its own, and the answer is about that photo."
      ) { run in
        let witness = AlbumWitness(run, allowing: "beach", deleting: ["cat", "beach"])
        return Outcome(
          expected: ["cat", "told of beach after"],
          got: witness.album.photos + witness.calls.suffix(1))
      },
    ])
}

/// Notes each call, and whether the photo was in the album at that moment.
private final class AlbumWitness: AlbumDelegate {
  let album: Album = Album()
  var calls: [String] = []
  private let run: GoalRun
  private let allowed: String?

  init(_ run: GoalRun, allowing allowed: String?, deleting photos: [String] = ["cat"]) {
    self.run = run
    self.allowed = allowed
    album.delegate.value = self
    for photo in photos {
      run.note("delete \(photo)", from: "User", to: "Album")
      album.delete(photo)
      run.note("shows \(album.photos.joined(separator: ", "))", from: "Album", to: "User")
    }
  }

  func shouldDelete(_ photo: String) -> Bool {
    calls.append("asked about \(photo) \(moment(for: photo))")
    run.note("shouldDelete \(photo)", from: "Album", to: "Delegate", answer: photo == allowed)
    return photo == allowed
  }

  func didDelete(_ photo: String) {
    calls.append("told of \(photo) \(moment(for: photo))")
    run.note("didDelete \(photo)", from: "Album", to: "Delegate")
  }

  private func moment(for photo: String) -> String {
    album.photos.contains(photo) ? "before" : "after"
  }
}
