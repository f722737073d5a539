/// Stops the program at a caller's mistake. Unlike `precondition`, it still prints its message in
/// an optimized build.
@usableFromInline
func require(
  _ condition: Bool, _ message: @autoclosure () -> String, file: StaticString = #fileID,
  line: UInt = #line
) {
  if !condition { fatalError(message(), file: file, line: line) }
}
