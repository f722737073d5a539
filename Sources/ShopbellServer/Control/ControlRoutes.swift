import Foundation
import ShopbellSimulator
import ShopbellStore
import TextKit

/// Everything that is not Apple's: the dashboard, and the routes under `/shopbell`.
@EventLoop
struct ControlRoutes {
  private typealias Route = (
    method: HTTPRequest.Method, answer: @EventLoop () async throws -> HTTPResponse
  )

  let gate: Gate
  let rootCertificate: Data
  let desk: ServerDesk
  let player: Player
  let devices: DeviceRoutes
  let views: StoreViews

  func answer(_ request: HTTPRequest) async -> HTTPResponse {
    var response = await respond(to: request)
    response.headers += [("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")]
    return response
  }

  private func respond(to request: HTTPRequest) async -> HTTPResponse {
    if let refusal = gate.refusal(of: request) { return refusal }
    guard let route = route(for: request) else {
      return .refusal(404, "there is no such route; Apple's are under /inApps")
    }
    guard request.method == route.method else {
      var refusal = HTTPResponse.refusal(405, "this route takes \(route.method.rawValue)")
      refusal.headers.append(("Allow", route.method.rawValue))
      return refusal
    }
    do {
      return try await route.answer()
    } catch let error as PaymentError {
      return .json(["error": error.reason, "paymentCode": error.code], status: 409)
    } catch let error as ActionError where error.code != .damagedLedger {
      return .refusal(400, error.reason)
    } catch let error as VerificationFailure {
      return .refusal(400, error.reason)
    } catch {
      return .refusal(500, "\(error)")
    }
  }

  private func route(for request: HTTPRequest) -> Route? {
    if request.path.isEmpty { return (.get, { Dashboard.page() }) }
    guard request.path[0] == "shopbell" else { return nil }
    if request.path.count == 3, request.path[1] == "device" {
      return (.post, { try await devices.answer(request.path[2], request) })
    }
    return switch request.path.dropFirst() {
    case ["root.der"]: (.get, { .content(rootCertificate, type: "application/pkix-cert") })
    case ["run"]: (.post, { try await run(request.body) })
    case ["now"]: (.get, { .json(desk.simulator.reading) })
    case ["store"]: (.get, { .json(views.store) })
    case ["customers"]: (.get, { .json(try views.customers(matching: request["search"] ?? "")) })
    case ["customer"]: (.get, { .json(try views.customer(request["name"] ?? "")) })
    case ["notifications"]: (.get, { try notifications(request) })
    default: nil
    }
  }

  private func notifications(_ request: HTTPRequest) throws -> HTTPResponse {
    guard let before = request["before"].map({ Int($0) }) ?? Int.max else {
      return .refusal(400, "before takes the position of a notification")
    }
    return .json(try views.notifications(of: request["customer"], before: before))
  }

  private func run(_ body: Data) async throws -> HTTPResponse {
    guard let text = String(decodingTextFile: body) else {
      return .refusal(400, "the body is not Unicode text; send scenario lines in UTF-8")
    }
    let transcript = Transcript(center: desk.simulator.center)
    var failure: ScenarioError?
    do {
      try await player.play(Self.parse(text, desk.simulator.catalog), transcript: transcript)
    } catch let error as ScenarioError {
      failure = error
    }
    let status = failure.map { $0.refusal == nil ? 400 : 409 } ?? 200
    return .json(text: transcript.json(now: desk.simulator.now, failure: failure), status: status)
  }

  /// Ten megabytes of scenario take a while to read, so that happens off the event loop.
  @concurrent
  private nonisolated static func parse(_ text: String, _ catalog: Catalog) async throws -> Scenario
  {
    try Scenario(text, catalog: catalog)
  }
}
