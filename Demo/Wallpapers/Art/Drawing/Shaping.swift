import Foundation

func clamp(_ value: Float, _ low: Float = 0, _ high: Float = 1) -> Float {
  value < low ? low : (value > high ? high : value)
}

func mix(_ start: Float, _ end: Float, _ amount: Float) -> Float {
  start + (end - start) * amount
}

/// Eases from 0 at `start` to 1 at `end`. The two may come in either order.
func smoothstep(_ start: Float, _ end: Float, _ value: Float) -> Float {
  let t = clamp((value - start) / (end - start))
  return t * t * (3 - 2 * t)
}

func fraction(_ value: Float) -> Float {
  value - value.rounded(.down)
}

/// A glow that is 1 at distance 0 and has lost two thirds at `reach`.
func falloff(_ distance: Float, reach: Float) -> Float {
  exp(-abs(distance) / reach)
}
