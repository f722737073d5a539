import LessonKit
import ShopbellEvents

/// Timing.
func check5() -> Check {
  Check(
    hints: [
      "Each function needs one small change, and the slide shows all three.",
      "postSticky keeps the latest event for latecomers. And a handler hears its own posts, so it "
        + "needs a case in which it posts nothing.",
      "stream(of:buffering:) takes .newest(n), which keeps only the last n unread events.",
    ],
    goals: [
      Goal(
        "A display that comes during Jazz learns of it, and of the next station",
        hint: "An ordinary post is gone once delivered. Is a station a moment, or a state?"
      ) { run in
        let radio = Radio(center: run.center)
        let heard = Recorder<String>()
        for name in ["News", "Jazz"] { radio.tune(to: name) }
        let token = run.center.observe(StationChanged.self, named: "Display") { heard.add($0.name) }
        defer { token.cancel() }
        radio.tune(to: "Folk")
        return Outcome(expected: ["Jazz", "Folk"], got: heard.values)
      },
      Goal(
        "Of the volumes 4, 11, 10 and 15, each one too loud is corrected once",
        hint: "Is every loud volume corrected, and only those?"
      ) { run in
        let radio = Radio(center: run.center)
        let heard = Recorder<Int>()
        let limiter = radio.limitVolume()
        let token = run.center.observe(VolumeChanged.self, named: "Speaker") { heard.add($0.level) }
        for level in [4, 11, 10, 15] {
          run.center.post(VolumeChanged(level: level))
          await run.center.settle()
        }
        extendLifetime((radio, limiter, token))
        return Outcome(
          expected: [4, 11, 10, 10, 15, 10], got: heard.values,
          hint: run.runaways.values.isEmpty
            ? nil : "The center had to stop a runaway cycle. Who hears the limiter's own post?")
      },
      Goal(
        "After the strengths 1 to 5, and then 9 and 7, a slow reader gets 5 and 7",
        hint: "Unread events wait in a buffer. How many should it keep, and from which end?"
      ) { run in
        let radio = Radio(center: run.center)
        let stream = radio.signal()
        let reader = Task { @MainActor in
          var (signals, read) = (stream.makeAsyncIterator(), [Int]())
          for burst in [[1, 2, 3, 4, 5], [9, 7]] {
            for strength in burst { run.center.post(SignalMeasured(strength: strength)) }
            guard let signal = await signals.next(isolation: #isolation) else { break }
            run.note("read \(signal.strength)", from: run.author, to: "Reader")
            read.append(signal.strength)
          }
          return read
        }
        // The events are waiting already. The deadline is for a stream that heard none of them.
        let deadline = Task {
          try await Task.sleep(for: .seconds(3))
          reader.cancel()
        }
        let read = await reader.value
        deadline.cancel()
        extendLifetime(radio)
        return Outcome(
          expected: [5, 7], got: read,
          hint: read.isEmpty
            ? "The stream heard nothing. Which center, and which sender, does it listen to?" : nil)
      },
    ])
}
