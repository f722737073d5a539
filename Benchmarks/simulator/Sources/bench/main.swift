let arguments = Array(CommandLine.arguments.dropFirst())
if arguments == ["--sample"] {
  try await serveSamples()
} else {
  if arguments.count == 2, arguments[0] == "--against" { try compare(withRelease: arguments[1]) }
  try benchmarkScale()
  try await benchmarkFaultSearch()
}
