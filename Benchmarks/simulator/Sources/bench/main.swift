try benchmarkScale()
try await benchmarkFaultSearch()
