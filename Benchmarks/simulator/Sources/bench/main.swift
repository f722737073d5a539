try benchmarkScale()
