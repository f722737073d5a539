import Foundation
import ShopbellSimulator
import ShopbellStore
import TextKit

/// Everything that is not Apple's: the dashboard, and the routes under `/shopbell`.
@EventLoop
struct ControlRoutes: RouteGroup {
  /// How many happenings a scenario may cause before it stops for a client that has gone.
  private static let shortScenario: Int = 100

  let access: AccessPolicy
  let rootCertificate: Data
  let store: ServedStore
  let runner: ScenarioRunner
  let devices: DeviceRoutes
  let views: StoreViews

  let headers: [(name: String, value: String)] = [
    ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff"),
  ]

  var routes: [Route] {
    devices.routes + TriggerRoutes(store: store, runner: runner, views: views).routes + [
      Route(.get, "/") { _ in Dashboard.page() },
      Route(.get, "/shopbell/root.der") { _ in
        .content(rootCertificate, type: "application/pkix-cert")
      },
      Route(.post, "/shopbell/run", awaiting: { try await run($0.request.body) }),
      Route(.get, "/shopbell/now") { _ in .json(store.simulator.reading) },
      Route(.get, "/shopbell/store") { _ in .json(try views.overview()) },
      Route(.get, "/shopbell/api-calls") { _ in .json(views.apiCalls) },
      Route(.get, "/shopbell/customers") {
        .json(try views.customers(matching: $0.request["search"] ?? ""))
      },
      Route(.get, "/shopbell/customer") { .json(try views.customer($0.request["name"] ?? "")) },
      Route(
        .get, "/shopbell/device-data",
        awaiting: {
          .json(text: try await DeviceData.json(of: $0.request["customer"] ?? "", in: store))
        }),
      Route(.get, "/shopbell/notifications") { try notifications($0.request) },
    ]
  }

  func admit(_ request: HTTPRequest) throws { try access.admitToControl(request) }

  func error(forUnrouted request: HTTPRequest, allowed: HTTPRequest.Method?) -> any Error {
    guard let method = allowed?.rawValue else {
      return Refusal(404, "there is no such route; Apple's are under /inApps")
    }
    return Refusal(405, "this route takes \(method)", headers: [("Allow", method)])
  }

  func response(for error: any Error) -> HTTPResponse {
    switch error {
    case let error as Refusal: error.response
    case let error as PaymentError:
      .json(["error": error.reason, "paymentCode": error.code], status: 409)
    case let error as ActionError where error.code != .damagedLedger:
      Refusal(400, error.reason).response
    case let error as VerificationFailure: Refusal(400, error.reason).response
    default: Refusal(500, "\(error)").response
    }
  }

  private func notifications(_ request: HTTPRequest) throws -> HTTPResponse {
    guard let before = request["before"].map({ Int($0) }) ?? Int.max else {
      throw Refusal(400, "before takes the position of a notification")
    }
    return .json(try views.notifications(of: request["customer"], before: before))
  }

  private func run(_ body: Data) async throws -> HTTPResponse {
    let transcript = Transcript(center: store.simulator.center)
    // A task of its own, so that a client may send a short scenario and leave.
    let playing = Task {
      try await runner.play(Self.parse(body, store.simulator.catalog), transcript: transcript)
    }
    var failure: ScenarioError?
    do {
      try await withTaskCancellationHandler {
        try await playing.value
      } onCancel: {
        Task { await transcript.cancel(playing, after: Self.shortScenario) }
      }
    } catch let error as ScenarioError {
      failure = error
    }
    try Task.checkCancellation()
    let status = failure.map { $0.refusal == nil ? 400 : 409 } ?? 200
    let json = await transcript.json(now: store.simulator.now, failure: failure)
    return .json(text: json, status: status)
  }

  /// Ten megabytes of scenario take a while to read, so that happens off the event loop.
  @concurrent
  private nonisolated static func parse(_ body: Data, _ catalog: Catalog) async throws -> Scenario {
    guard let text = String(decodingTextFile: body) else {
      throw Refusal(400, "the body is not Unicode text; send scenario lines in UTF-8")
    }
    return try Scenario(text, catalog: catalog)
  }
}
