import LessonKit
import ShopbellEvents

/// State and pipelines.
func check9() -> Check {
  Check(
    hints: [
      "A live value is a source, and each wish in the list is one step of a pipeline from it.",
      "text.map(Self.countWords) is a value that is never out of date. For the saves, look at "
        + "dropFirst, debounce(for:clock:) and removeDuplicates, and think about their order.",
      "End the pipeline with observeAsync(owner: self) in place of observe and Task. It waits for "
        + "one call to return before it starts the next.",
    ],
    goals: [
      Goal(
        "The word count follows the text at once",
        hint: "It was worked out once, in init. What would follow the text by itself?"
      ) { run in
        let editor = Typist(run).editor
        var counts = [editor.wordCount.value]
        for text in ["Dear Bob, hello", ""] {
          editor.text.value = text
          counts.append(editor.wordCount.value)
        }
        return Outcome(expected: [1, 3, 0], got: counts)
      },
      Goal(
        "Opening a note saves nothing",
        hint: "A live value gives each new observer its current value first."
      ) { Outcome(expected: [], got: await Typist($0).type([:])) },
      Goal(
        "A burst of typing is saved once, a second after its last key",
        hint: "Which step waits for a pause? It must use the clock that the editor was given."
      ) { run in
        Outcome(
          expected: ["Dear Bob at 2.5 s"],
          got: await Typist(run).type([0.5: "Dear B", 1: "Dear Bo", 1.5: "Dear Bob"]))
      },
      Goal(
        "After a save, a slip that is undone in time is not saved, but a change is",
        hint: "Compare what is about to be saved with what was saved last, and not key with key."
      ) { run in
        Outcome(
          expected: ["Hi at 1.5 s", "Ho at 5.0 s", "Hi at 7.0 s"],
          got: await Typist(run).type([0.5: "Hi", 2: "Hix", 2.5: "Hi", 4: "Ho", 6: "Hi"]))
      },
      Goal(
        "A note that is emptied is saved too",
        hint: "Deleting everything is a change like any other."
      ) { run in
        let typist = Typist(run)
        await typist.type([0.5: ""])
        return Outcome(
          isMet: typist.disk.writes.last == "end ", otherwise: "The empty text was never saved.")
      },
      Goal(
        "Saves wait for a slow one before them, and the latest text is written last",
        hint: "Tasks that you start run side by side, so an old text could be written last."
      ) { run in
        let typist = Typist(run, firstSave: .isSlow)
        await typist.type([0.5: "Old", 2: "Middle", 3.5: "New"])
        // A text that is out of date before its turn comes may be saved or skipped.
        let writes = typist.disk.writes
        return Outcome(
          expected: ["begin Old", "end Old", "begin New", "end New"],
          got: Array(writes.prefix(2) + writes.dropFirst(2).suffix(2)))
      },
      Goal(
        "A save that fails does not stop the next",
        hint: "One error should end one save, and not the whole observation."
      ) { run in
        Outcome(
          expected: ["One at 1.5 s", "Two at 3.0 s"],
          got: await Typist(run, firstSave: .fails).type([0.5: "One", 2: "Two"]))
      },
      Goal(
        "A closed editor is freed", hint: "Something holds it strongly, as in lesson 4."
      ) { run in
        var typist: Typist? = Typist(run)
        weak let editor = typist?.editor
        await typist?.type([0.5: "Bye"])
        typist = nil
        return Outcome(isMet: editor == nil, otherwise: "It is still alive.")
      },
    ])
}

/// Types into an editor, on a stepped clock.
@MainActor private struct Typist {
  let editor: Editor
  let disk: NoteDisk
  private let run: GoalRun

  init(_ run: GoalRun, firstSave: NoteDisk.FirstSave = .works) {
    self.run = run
    // The pipeline's own entries name its steps, which would give the answer away.
    run.center.trace = nil
    disk = NoteDisk(run, firstSave: firstSave)
    editor = Editor(text: "Dear", center: run.center, clock: disk.clock, save: disk.save)
  }

  /// Lets ten seconds pass, sets each text at its second, and returns the saves that began.
  @discardableResult
  func type(_ texts: [Double: String]) async -> [String] {
    while disk.seconds < 10 {
      if let text = texts[disk.seconds] {
        run.note("at \(disk.seconds) s, type \"\(text)\"", from: "Typist", to: "Editor")
        editor.text.value = text
      }
      await disk.clock.advance(by: .milliseconds(250))
    }
    return disk.saves
  }
}

/// Notes what is saved, and when.
@MainActor private final class NoteDisk {
  enum FirstSave { case works, isSlow, fails }
  struct DiskFull: Error {}

  let clock: SteppedClock = SteppedClock()
  private(set) var saves: [String] = []
  private(set) var writes: [String] = []
  private let run: GoalRun
  private let firstSave: FirstSave

  init(_ run: GoalRun, firstSave: FirstSave) {
    self.run = run
    self.firstSave = firstSave
  }

  var seconds: Double { clock.now.offset / .seconds(1) }

  func save(_ text: String) async throws {
    let behaviour = saves.isEmpty ? firstSave : .works
    saves.append("\(text) at \(seconds) s")
    run.note(
      "at \(seconds) s, save \"\(text)\"", from: "Editor", to: "Disk",
      answer: behaviour == .fails ? "full!" : nil)
    if behaviour == .fails { throw DiskFull() }
    writes.append("begin \(text)")
    if behaviour == .isSlow {
      // A write that has begun cannot be cancelled, so it sleeps in a task of its own.
      let end = clock.now.advanced(by: .seconds(4))
      _ = await Task { [clock] in try await clock.sleep(until: end) }.result
      run.note("at \(seconds) s, \"\(text)\" is written", from: "Disk", to: "Editor")
    }
    writes.append("end \(text)")
  }
}
