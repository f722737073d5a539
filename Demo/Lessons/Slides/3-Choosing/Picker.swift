import ShopbellEvents

@MainActor func choosingSlide(center: EventCenter) {
  // One feature: the user picks a color, and two views should take it.
  class View {
    func paint(_ color: String) -> Bool {
      print("  \(Self.self) turns \(color).")
      return true
    }
  }
  final class Canvas: View {}
  final class Toolbar: View {}
  let (canvas, toolbar) = (Canvas(), Toolbar())
  defer { extendLifetime((canvas, toolbar)) }

  // With a delegate there is an answer, but only one seat.
  let delegate = WeakDelegate<View>(center: center)
  delegate.value = canvas
  delegate.value = toolbar

  print("With a delegate:")
  let isPainted = delegate.ask("paint", default: false) { $0.paint("red") }
  print("  The picker learns: \(isPainted)")

  // With an event there is room for all, but no answer.
  struct ColorPicked: MainActorEvent { let color: String }
  for view in [canvas, toolbar] {
    center.observe(ColorPicked.self, owner: view) { view, event in
      _ = view.paint(event.color)  // There is nobody to return it to.
    }
  }

  print("With an event:")
  center.post(ColorPicked(color: "blue"))
  print("  The picker learns nothing.")
}
