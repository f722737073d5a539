import Foundation
import ShopbellSimulator

extension Scenario {
  /// The steps of a search's scenario, in which an app's step may also be written as a comment:
  /// `# app: buy coins`. Such a comment takes the place of any action before it on its line.
  static func steps(withAppComments text: String, catalog: Catalog) throws
    -> [(line: Int, action: StoreAction)]
  {
    let plain = try Scenario(text, catalog: catalog).steps.map { ($0.line, $0.action) }
    var actions = Dictionary(uniqueKeysWithValues: plain)
    for (number, line) in zip(1..., text.lazyLines) {
      let comment = line.split(separator: "#", omittingEmptySubsequences: false).dropFirst().first
      guard let comment = comment?.trimmingCharacters(in: .whitespaces),
        comment.lowercased().hasPrefix("app:")
      else { continue }
      do {
        actions[number] = try appAction(in: comment.dropFirst(4), catalog: catalog)
      } catch {
        throw FaultSearchError(.invalidScenario, "line \(number): \(error)")
      }
    }
    return actions.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
  }

  private static func appAction(in text: Substring, catalog: Catalog) throws -> StoreAction? {
    let words = text.split(maxSplits: 1, whereSeparator: \.isWhitespace)
    // In a comment, a product's id is the rest of the line, with no quotes.
    if words.count == 2, words[0].lowercased() == "buy" {
      let id = words[1].trimmingCharacters(in: .whitespaces)
      return StoreAction(.app(.buy(try catalog.product(forSearch: id).id, sale: nil)))
    }
    do {
      return try Scenario("app \(text)", catalog: catalog).steps.first?.action
    } catch {
      throw FaultSearchError(.invalidScenario, "not a step of an app: \(error.problems[0].reason)")
    }
  }
}
