/// The candidate that `word` is most likely a slip for, or nil if none is close. Case is ignored.
package func nearest(to word: String, in candidates: [String]) -> String? {
  let typed = Array(word.lowercased().unicodeScalars)
  // Comparing is quadratic, and nobody types a longer word.
  guard (1...256).contains(typed.count) else { return nil }

  var best: String?
  // A word with nothing of it left is no slip.
  var bound = min(max(1, typed.count / 3), 4, typed.count - 1) + 1
  for candidate in candidates {
    let meant = Array(candidate.lowercased().unicodeScalars)
    guard abs(meant.count - typed.count) < bound else { continue }
    let distance = editDistance(typed, meant)
    if distance < bound { (best, bound) = (candidate, distance) }
  }
  if best != nil || typed.count < 3 { return best }
  return candidates.first { $0.lowercased().unicodeScalars.starts(with: typed) }
}

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
private func editDistance(_ a: [Unicode.Scalar], _ b: [Unicode.Scalar]) -> Int {
  var twoAbove: [Int] = []
  var above = Array(0...b.count)
  for i in a.indices {
    var row = [i + 1]
    for j in b.indices {
      var cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (a[i] == b[j] ? 0 : 1))
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { cost = min(cost, twoAbove[j - 1] + 1) }
      row.append(cost)
    }
    (twoAbove, above) = (above, row)
  }
  return above[b.count]
}
