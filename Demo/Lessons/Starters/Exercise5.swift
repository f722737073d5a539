// Exercise 5: Timing
//
// Each of the radio's three functions gets its timing wrong.
//
// 1. A display that is plugged in late must still learn the current station.
// 2. A volume over 10 must be followed by one correction to 10, and no more.
// 3. A slow reader must get the latest signal strength, and no stale ones.
//
// Check your work with: swift run lessons check 5

import ShopbellEvents

struct StationChanged: Event { let name: String }
struct VolumeChanged: Event { let level: Int }
struct SignalMeasured: Event { let strength: Int }

struct Radio {
  let center: EventCenter

  func tune(to name: String) {
    center.post(StationChanged(name: name))
  }

  func limitVolume() -> EventToken {
    center.observe(VolumeChanged.self) { [center] event in
      center.post(VolumeChanged(level: min(event.level, 10)))
    }
  }

  func signal() -> EventStream<SignalMeasured> {
    center.stream(of: SignalMeasured.self)
  }
}
