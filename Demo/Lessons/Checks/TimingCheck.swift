import ShopbellEvents

func checkTiming() async -> [Goal] { [stationGoal(), volumeGoal(), await signalGoal()] }

private func stationGoal() -> Goal {
  let center = EventCenter()
  let radio = Radio(center: center)
  let heard = Recorder<String>()
  for name in ["News", "Jazz"] { radio.tune(to: name) }
  let display = center.observe(StationChanged.self) { heard.add($0.name) }
  radio.tune(to: "Folk")
  display.cancel()
  return Goal(
    "A display that comes during Jazz learns of it, and of the next station",
    expected: ["Jazz", "Folk"], got: heard.values,
    hint: "An ordinary post is gone once delivered. Is a station a moment, or a state?")
}

private func volumeGoal() -> Goal {
  // A short leash, so that a handler that feeds itself is stopped at once.
  let cycles = Recorder<RunawayCycle>()
  let center = EventCenter(maximumDepth: 8, onRunaway: cycles.add)
  let radio = Radio(center: center)
  let heard = Recorder<Int>()
  let tokens = [radio.limitVolume(), center.observe(VolumeChanged.self) { heard.add($0.level) }]
  for level in [4, 11, 10, 15] { center.post(VolumeChanged(level: level)) }
  for token in tokens { token.cancel() }
  extendLifetime(radio)
  return Goal(
    "Of the volumes 4, 11, 10 and 15, each one too loud is corrected once",
    expected: [4, 11, 10, 10, 15, 10], got: heard.values,
    hint: cycles.values.isEmpty
      ? "There is no cycle. But is every loud volume corrected, and only those?"
      : "The center had to stop a runaway cycle. Who hears the limiter's own post?")
}

private func signalGoal() async -> Goal {
  let center = EventCenter()
  let stream = Radio(center: center).signal()
  for strength in 1...5 { center.post(SignalMeasured(strength: strength)) }

  // The events are waiting already. The deadline is for a stream that heard none of them.
  let reader = Task { await stream.first { _ in true }.map { [$0.strength] } ?? [] }
  let deadline = Task {
    try await Task.sleep(for: .seconds(3))
    reader.cancel()
  }
  let read = await reader.value
  deadline.cancel()
  extendLifetime(center)
  return Goal(
    "After the strengths 1 to 5, a slow reader begins with the latest", expected: [5], got: read,
    hint: read.isEmpty
      ? "The stream heard nothing. Which center, and which sender, does it listen to?"
      : "Unread events wait in a buffer. How many should it keep, and from which end?")
}
