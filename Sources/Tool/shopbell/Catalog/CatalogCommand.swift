import CommandLineKit
import ShopbellSimulator

enum CatalogCommand {
  static let command: Command = Command(
    name: "catalog",
    summary: "List the products of an Xcode .storekit file.",
    operands: [.required("FILE", "A .storekit file of up to 10 MB, or - for standard input")],
    options: [.flag("json", "Print JSON instead of a table")],
    examples: ["shopbell catalog Products.storekit", "shopbell catalog Products.storekit --json"],
    details: CatalogHelp.details
  ) { call in
    let catalog = try call.loadCatalog(call.operand("FILE"))
    if call.has("json") {
      try call.output.json(CatalogJSON(catalog))
    } else {
      CatalogListing(catalog: catalog).print(to: call.output)
    }
    return .done
  }
}

extension Invocation {
  /// Loads the catalog at `path`, which may be `-`, and prints its notices as warnings.
  func loadCatalog(_ path: String) throws -> Catalog {
    let input = try Input(path, limit: Catalog.sizeLimit)
    let catalog = try Catalog(data: input.data, fileName: input.name)
    for notice in catalog.notices { warn("\(input.name): \(notice)") }
    return catalog
  }
}
