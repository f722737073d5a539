import ShopbellSimulator

/// A driver for the user to fill in, with what can be guessed from the app's files.
struct DriverTemplate {
  let sources: AppSources
  let catalog: Catalog

  var text: String {
    let ids = catalog.products.filter { $0.type != .consumable }.map(\.id.debugDescription)
    let units = catalog.products.filter { $0.type == .consumable }.map {
      "\($0.id.debugDescription): <#purchases granted, spent or not; a pack of 100 is 1#>"
    }
    return """
      import ShopbellAppCheck

      @main struct Driver: AppUnderTest {
        // If the app knows only a flag, name the products that set it, and grant that name:
        // static let terms = AppTerms(features: ["pro": [\(ids.joined(separator: ", "))]])

        // Made once in each launch. Do here what the app does when it starts.
        let store = \(store)

        func buy(_ productId: String) async throws {
          <#what the buy button does#>
        }

        func restore() async throws {
          <#what the restore button does#>
        }

        // Only if the app's views refresh something when it comes to the front.
        func enterForeground() async throws {}

        func granted() async throws -> Granted {
          Granted(
            access: \(ids.isEmpty ? "[]" : "<#the set of product ids that are unlocked#>"),
            units: [\(units.isEmpty ? ":" : units.joined(separator: ", "))])
        }
      }

      """
  }

  /// The class in which a file first talks to StoreKit.
  private var store: String {
    for file in sources.files
    where file.source.contains(#"Transaction\.updates|\.purchase\(|SKPaymentQueue"#) {
      let code = file.source.code
      let call = code.firstMatch(of: /Transaction\.updates|\.purchase\(|SKPaymentQueue\./)
      let before = code[..<(call?.range.lowerBound ?? code.endIndex)]
      guard let name = before.matches(of: /\b(?:class|actor)\s+([A-Z]\w*)/).last?.1 else {
        continue
      }
      let shared = file.source.code.firstMatch(of: /static\s+(?:let|var)\s+(shared\w*|instance)/)
      return shared.map { "\(name).\($0.1)" } ?? "\(name)()"
    }
    return "<#the app's store object#>"
  }
}
