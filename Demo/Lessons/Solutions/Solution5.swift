// Solution 5: Timing
//
// State is sticky, a handler that posts its own event needs a way out, and a
// reader who wants only the present needs a buffer of one.

import ShopbellEvents

struct StationChanged: Event { let name: String }
struct VolumeChanged: Event { let level: Int }
struct SignalMeasured: Event { let strength: Int }

struct Radio {
  let center: EventCenter

  func tune(to name: String) {
    center.postSticky(StationChanged(name: name))
  }

  func limitVolume() -> EventToken {
    center.observe(VolumeChanged.self) { [center] event in
      if event.level > 10 { center.post(VolumeChanged(level: 10)) }
    }
  }

  func signal() -> EventStream<SignalMeasured> {
    center.stream(of: SignalMeasured.self, buffering: .newest(1))
  }
}
