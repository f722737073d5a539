import TextKit
import WallpaperArt

/// For each word, the wallpapers that it describes.
struct SearchIndex: Sendable {
  /// Where a wallpaper has a word. A higher one is a better match.
  private enum Source: Int {
    /// The id, or the name of another variant than the first.
    case otherName = 3
    case lesserColor = 4
    /// The name of the variant that the gallery shows.
    case coverName = 6
    /// A keyword, the main colour, "free" or "new".
    case contents = 7
    /// The collection or a tag.
    case label = 8
    case title = 9

    /// A variant called Gold is no reason to call a blue picture yellow.
    var synonymScore: Int { self == .otherName || self == .coverName ? 0 : rawValue - 2 }
  }

  private typealias Place = (wallpaper: Int, source: Source)

  /// Later words of a query are ignored.
  private static let mostWords: Int = 32

  private var places: [String: [Place]] = [:]
  private let count: Int

  init(_ wallpapers: [Wallpaper]) {
    count = wallpapers.count
    // Most phrases are shared by many wallpapers, and each is taken apart only once.
    var phrases: [String: [Place]] = [:]
    for (number, wallpaper) in wallpapers.enumerated() {
      func add(_ texts: [String], as source: Source) {
        for text in texts { phrases[text, default: []].append((number, source)) }
      }
      let cover = wallpaper.variants[0]
      let colors = cover.picture.colorNames.map(\.rawValue)
      add([wallpaper.title], as: .title)
      add([wallpaper.collection] + wallpaper.tags, as: .label)
      add((wallpaper.isFree ? ["free"] : []) + (wallpaper.isNew ? ["new"] : []), as: .contents)
      add(wallpaper.keywords + colors.prefix(1), as: .contents)
      add(Array(colors.dropFirst()), as: .lesserColor)
      add([cover.name], as: .coverName)
      add([wallpaper.id] + wallpaper.variants.dropFirst().map(\.name), as: .otherName)
    }
    for (phrase, found) in phrases {
      for word in SearchWords.words(in: phrase) { places[word, default: []] += found }
    }
  }

  /// The positions of the wallpapers that match every word of `query`, best first.
  func positions(matching query: String) -> [Int] {
    // Punctuation alone is something that no wallpaper has, where a blank query asks for nothing.
    guard !SearchWords.words(in: query).isEmpty || query.allSatisfy(\.isWhitespace) else {
      return []
    }
    var totals = [Int?](repeating: 0, count: count)
    for word in words(of: query) {
      totals = zip(totals, scores(for: word)).map { total, score in
        score > 0 ? total.map { $0 + score } : nil
      }
    }
    return totals.enumerated().compactMap { position, total in total.map { (-$0, position) } }
      .sorted(by: <).map(\.1)
  }

  /// The query with its misspelt words mended, if that finds something.
  func correction(of query: String) -> String? {
    let known = places.keys.sorted()
    let mended = words(of: query).map { word in
      findsAny(word) ? word : nearest(to: word, in: known) ?? word
    }.joined(separator: " ")
    return positions(matching: mended).isEmpty ? nil : mended
  }

  private func words(of query: String) -> [String] {
    let typed = SearchWords.words(in: query).prefix(Self.mostWords)
      .replacing(["black", "and", "white"], with: [ColorName.monochrome.rawValue])
    var words: [String] = []
    for word in typed {
      // "sun set" is "sunset", where no wallpaper has the word "set".
      if let last = words.last, places[word] == nil, places[last + word] != nil {
        words[words.count - 1] += word
      } else {
        words.append(word)
      }
    }
    let telling = words.filter { SearchWords.filler.isDisjoint(with: SearchWords.forms(of: $0)) }
    // Filler alone may be the start of a word. If it is not, it asks for everything.
    return telling.isEmpty ? words.filter(findsAny) : telling
  }

  private func findsAny(_ word: String) -> Bool { scores(for: word).contains { $0 > 0 } }

  /// How well each wallpaper matches one word, where 0 is not at all.
  private func scores(for word: String) -> [Int] {
    var scores = [Int](repeating: 0, count: count)
    func credit(_ known: String, _ score: (Source) -> Int) {
      for place in places[known] ?? [] {
        scores[place.wallpaper] = max(scores[place.wallpaper], score(place.source))
      }
    }
    for form in SearchWords.forms(of: word) { credit(form, \.rawValue) }
    for synonym in SearchWords.synonyms(of: word) { credit(synonym, \.synonymScore) }
    // Part of a word counts, so that results come while it is being typed.
    for known in places.keys where known.utf8.contains(word.utf8) {
      credit(known) { known.hasPrefix(word) || $0 == .title || $0 == .label ? 1 : 0 }
    }
    return scores
  }
}
