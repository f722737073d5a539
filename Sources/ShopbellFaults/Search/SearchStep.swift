import Foundation
import ShopbellSimulator

/// One line of a search's scenario.
///
/// An app's step is written as a comment, which `shopbell run` skips. Where the step made the store
/// do something, that action stands before the comment, so the store's story is whole either way.
enum SearchStep {
  case store(StoreAction)
  case app(AppStep, effect: StoreAction? = nil)

  static let customer: String = "alice"

  var line: String {
    switch self {
    case .store(let action): action.description
    case .app(let step, let effect): "\(effect.map { "\($0)  " } ?? "")# app: \(step.text)"
    }
  }

  /// Reads a scenario, and checks all of it.
  static func steps(in text: String, catalog: Catalog) throws -> [(line: Int, step: SearchStep)] {
    let actions = try Scenario(text, catalog: catalog).steps.map { ($0.line, $0.action) }
    let actionOfLine = Dictionary(uniqueKeysWithValues: actions)
    let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    return try zip(1..., lines).compactMap { number, line in
      guard let words = appComment(in: line) else {
        return actionOfLine[number].map { (number, .store($0)) }
      }
      guard let step = AppStep(text: words) else {
        throw FaultSearchError("line \(number): not a step of an app; choose from \(AppStep.usage)")
      }
      if case .buy(let id) = step, catalog[id] == nil {
        throw FaultSearchError("line \(number): the catalog has no product \(id.debugDescription)")
      }
      return (number, .app(step))
    }
  }

  /// What follows `# app:`, up to any further comment.
  private static func appComment(in line: Substring) -> Substring? {
    let comments = line.split(separator: "#", omittingEmptySubsequences: false).dropFirst()
    guard let comment = comments.first?.drop(while: \.isWhitespace) else { return nil }
    return comment.lowercased().hasPrefix("app:") ? comment.dropFirst(4) : nil
  }
}
