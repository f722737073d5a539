import Foundation

/// Turns what people type, and what catalogs say, into words that can be compared.
enum SearchWords {
  /// Words that a query may hold and no picture need have.
  static let filler: Set<String> = [
    "a", "an", "the", "and", "of", "in", "on", "at", "over", "with", "for", "wallpaper",
    "background", "picture", "image", "photo", "colour", "color", "coloured", "colored",
    "show", "me", "find", "i", "want", "some", "something", "my", "please",
    // Any wallpaper can be saved at any size.
    "phone", "iphone", "android", "mobile", "desktop", "laptop", "screen", "4k", "hd",
  ]

  private static let synonymGroups: [[String]] = [
    ["ocean", "sea", "seascape", "marine"], ["beach", "coast", "coastal", "shore", "seaside"],
    ["sunset", "sundown", "dusk", "sunrise", "dawn", "twilight", "evening", "morning"],
    ["sun", "sunny", "sunshine"], ["moon", "moonlight", "lunar"], ["star", "starry"],
    ["night", "nighttime", "midnight"], ["cloud", "cloudy"], ["sand", "sandy"],
    ["space", "cosmos", "cosmic", "galaxy", "universe", "nebula"],
    ["mountain", "peak", "alps"], ["forest", "woods", "woodland", "tree"],
    ["mist", "misty", "fog", "foggy", "haze"], ["nature", "natural", "outdoors"],
    ["scenery", "scenic"], ["snow", "snowy"], ["autumn", "fall"], ["fire", "flame", "fiery"],
    ["city", "urban"], ["calm", "peaceful", "relaxing", "serene", "quiet", "zen"],
    ["minimal", "minimalist", "minimalistic", "minimalism", "simple", "clean", "plain"],
    ["geometric", "geometry"], ["retro", "vintage"], ["fabric", "cloth"], ["wave", "wavy"],
    ["blur", "blurry", "blurred"], ["glow", "glowing"], ["topographic", "topography", "topo"],
    ["tech", "technology", "futuristic"], ["purple", "violet", "lavender", "lilac"],
    ["pink", "magenta", "rose", "fuchsia"], ["red", "crimson", "scarlet", "maroon"],
    ["blue", "navy", "azure", "indigo"], ["teal", "turquoise", "cyan", "aqua"],
    ["green", "emerald"], ["yellow", "gold", "golden"], ["beige", "cream", "tan"],
    ["grey", "gray", "silver"], ["black", "oled", "amoled"], ["light", "bright", "pale"],
    ["colourful", "colorful", "vivid", "vibrant"], ["cool", "cold"],
    ["monochrome", "greyscale", "grayscale"],
  ]

  private static let synonymsByWord: [String: [String]] = Dictionary(
    uniqueKeysWithValues: synonymGroups.flatMap { group in group.map { ($0, group) } })

  /// The words of a text, in lower case and without accents.
  static func words(in text: String) -> [String] {
    text.folding(
      options: [.caseInsensitive, .diacriticInsensitive, .widthInsensitive], locale: nil
    )
    .split { $0.isWhitespace || $0.isPunctuation }.map(String.init)
  }

  /// The word, and what its singular or its plural would be. Some are no words, and find nothing.
  static func forms(of word: String) -> [String] {
    // Three letters are too few to tell: "its" is not several of "it".
    let singulars = [("s", ""), ("es", ""), ("ies", "y")].compactMap { ending, stem in
      word.count > 3 && word.hasSuffix(ending) ? word.dropLast(ending.count) + stem : nil
    }
    let plural = word.hasSuffix("y") ? word.dropLast() + "ies" : word + "es"
    return [word, word + "s", String(plural)] + singulars.map(String.init)
  }

  /// Every form of each word that means much the same.
  static func synonyms(of word: String) -> [String] {
    forms(of: word).flatMap { synonymsByWord[$0] ?? [] }.flatMap { [$0, $0 + "s"] }
  }
}
