import Foundation
import ShopbellSimulator
import ShopbellStore
import TextKit

/// `/shopbell/trigger`: a GET tells the history that ends in a notification, and a POST plays it.
@EventLoop
struct TriggerRoutes {
  private typealias Plan = (planner: TriggerPlanner, lines: [String])

  private nonisolated static let parameters: [String] = [
    "type", "customer", "product", "appAccountToken", "token",
  ]
  private nonisolated static let valueLimit: Int = 200
  private static let notificationLimit: Int = 30

  let store: ServedStore
  let runner: ScenarioRunner
  let views: StoreViews

  var routes: [Route] {
    [
      Route(
        .get, "/shopbell/trigger",
        awaiting: {
          let (planner, lines) = try await plan($0.request)
          return .json(["customer": planner.customer, "lines": lines])
        }),
      Route(.post, "/shopbell/trigger", awaiting: { try await play(plan($0.request)) }),
    ]
  }

  private func play(_ plan: Plan) async throws -> HTTPResponse {
    let earlierCount = store.notifications.count
    do {
      try await runner.play(
        Scenario(plan.lines.joined(separator: "\n"), catalog: store.simulator.catalog))
    } catch let error as ScenarioError {
      throw Refusal(409, "the store changed meanwhile: \(error)")
    }
    let latest = try store.notifications.page(
      of: nil, newestFirst: true, limit: Self.notificationLimit
    ) {
      $0.position >= earlierCount && plan.planner.concerns($0.customer)
    }
    return .json([
      "customer": plan.planner.customer, "lines": plan.lines,
      "notifications": try latest.items.reversed().map(views.row),
    ])
  }

  /// Dry runs of a busy store take a while, so they happen off the event loop.
  @concurrent
  private nonisolated func plan(_ request: HTTPRequest) async throws -> Plan {
    for (name, values) in request.query {
      guard Self.parameters.contains(name) else {
        throw Refusal(
          400,
          "\(name.quoted) is no parameter; there are type, customer, product and appAccountToken")
      }
      guard values.allSatisfy({ $0.utf8.count <= Self.valueLimit }) else {
        throw Refusal(400, "\(name) takes up to \(Self.valueLimit) bytes")
      }
    }
    let name = try typeName(request["type"])
    let token = try request["appAccountToken"].map {
      guard let token = UUID(uuidString: $0) else {
        throw Refusal(400, "appAccountToken takes a UUID")
      }
      return token
    }
    var planner = try TriggerPlanner(
      simulator: store.simulator, customer: request["customer"], token: token)
    let recipes = TriggerRecipe.all.filter { $0.isNamed(name) }
    guard let actions = try planner.history(by: recipes, products: products(request["product"]))
    else {
      throw Refusal(
        409,
        "no history of \(planner.customer.quoted) with \(request["product"]?.quoted ?? "any product") ends in \(name); "
          + "it may need another kind of product, an offer or sharing, a customer who owns less, "
          + "or no test condition"
      )
    }
    return (planner, actions.map(\.description))
  }

  private nonisolated func typeName(_ text: String?) throws -> String {
    guard let text else { throw Refusal(400, "type is missing; give one such as DID_RENEW") }
    let name = text.uppercased().replacingOccurrences(of: "-", with: "_")
    if TriggerRecipe.names.contains(name) { return name }
    let hint = nearest(to: name, in: TriggerRecipe.names).map { "did you mean \($0)?" }
    throw Refusal(
      400,
      "the store cannot cause \(text.quoted); \(hint ?? "shopbell trigger --help lists what it can")"
    )
  }

  private nonisolated func products(_ id: String?) throws -> [CatalogProduct] {
    let catalog = store.simulator.catalog
    guard let id else { return catalog.products }
    guard let product = catalog[id] else {
      throw Refusal(400, "the catalog has no product \(id.quoted)")
    }
    return [product]
  }
}
