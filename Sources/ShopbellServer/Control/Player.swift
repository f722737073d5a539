import ShopbellSimulator

/// Plays scenarios, and holds the clock at each moment when a webhook attempt is due.
@EventLoop
final class Player {
  private static let stridesPerTurn: Int = 64

  private let desk: ServerDesk
  private let courier: Courier

  init(desk: ServerDesk, courier: Courier) {
    self.desk = desk
    self.courier = courier
  }

  func play(_ scenario: Scenario, transcript: Transcript? = nil) async throws {
    await courier.letBackgroundFinish()
    try await courier.deliverDue(transcript: transcript)
    var playback = Playback(scenario, at: desk)
    var strides = 0
    while !playback.isFinished, !courier.isStopped {
      try Task.checkCancellation()
      try transcript?.record { try playback.stride() } ?? playback.stride()
      try await courier.deliverDue(transcript: transcript)
      strides += 1
      if strides.isMultiple(of: Self.stridesPerTurn) || playback.isAdvancing { await Task.yield() }
    }
  }
}
