/// Shows what the coordinator holds.
@MainActor
protocol Display {
  mutating func show(_ coordinator: Coordinator, news: [String])
  /// Forgets what is on the screen.
  mutating func invalidate()
}
