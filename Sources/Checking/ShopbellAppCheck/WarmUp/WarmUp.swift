import CLaunchHooks
import Foundation
import ShopbellEvents
import ShopbellFaults
import ShopbellSimulator
import ShopbellStore
import ShopbellStoreKit

/// Plays a launch once before any fork, with a store and an app of its own.
///
/// The first time that Swift meets a type it builds its metadata and searches every library for its
/// conformances. That is most of the work of a launch, unless the launch inherits it. Nothing of the
/// user's app runs here, and nothing is left that an app could see.
@MainActor enum WarmUp {
  static func play() {
    Scheduler.shared.moveClock(forwardTo: StoreSimulator.defaultStart)
    Task { try await playLaunch() }
    Scheduler.shared.restartOrder(seed: 1)
    Scheduler.shared.run(until: StoreSimulator.defaultStart + 600)
    Scheduler.shared.reset()
  }

  private static func playLaunch() async throws {
    let catalog = try Catalog(products: [
      .consumable("coins", price: Money(thousandths: 990)),
      .nonConsumable("unlock", price: Money(thousandths: 990)),
      .subscription(
        "plan", price: Money(thousandths: 990), period: .months(1), group: "plans",
        offers: [.freeTrial(.weeks(1))]),
    ])
    let store = try StoreSimulator(catalog: catalog)
    let device = try store.device(for: "alice")
    let channel = CodingChannel(base: SimulatedDeviceChannel(device: device, backend: device))
    let scope = StoreKitScope(
      client: StoreKitClient(channel: channel, center: EventCenter(), suspendsQueries: true))
    try await scope.open()
    defer { scope.close() }

    let app = TypicalApp()
    try await app.shop(for: catalog.products.map(\.id))
    try store.run("grace 16 days\nadvance 8 days\nfail-billing alice\nadvance 32 days")
    try store.run("refund alice unlock\nstorefront alice DEU\ninject-error purchase network")
    try await app.shop(for: ["coins"])
    try await app.useFoundation()
    try codeEachMessage()
  }

  private static func codeEachMessage() throws {
    let call = HTTPCall(method: "GET", url: .temporaryDirectory, headers: ["a": "b"], body: Data())
    let commands: [ToLaunch.Body] = [
      .start(user: UUID(), randomSeed: 0), .use(.buy("", quantity: 1)), .use(.openSheet("")),
      .use(.restore), .use(.leave), .use(.comeBack), .use(.signIn(UUID())), .tellGranted, .noted,
      .tellIntroOffer(productId: ""), .run(seconds: 0), .sheetIsUp, .write(isAllowed: true),
      .closeSheet(.refusal(PaymentError(.network, ""))), .network(delay: 0, .offline),
      .network(delay: 0, .askDriver(losesReply: true)),
      .network(delay: 0, .reply(HTTPReply(status: 0, headers: call.headers, body: Data()))),
    ]
    let results: [FromLaunch.Result] = [
      .done, .threw(""), .introOffer(true), .granted(Granted(access: [""], units: ["": 1])),
    ]
    let questions: [FromLaunch.Body] =
      [.connect, .write(file: "", .afterSave, canFail: true), .request(call)]
      + results.map { .idle($0, nextTimer: Date()) }
    for command in commands { _ = try CodingChannel.coded(command) }
    for question in questions { _ = try JSONEncoder().encode(FromLaunch(question, time: Date())) }
  }
}

/// Codes all that passes through it, as the link to the tool does.
private struct CodingChannel: DeviceChannel {
  let base: SimulatedDeviceChannel

  static func coded(_ body: ToLaunch.Body, updates: [StoreUpdate] = []) throws -> ToLaunch {
    var message = ToLaunch(body)
    (message.time, message.updates) = (Date(), updates)
    message.conditions = ToLaunch.Conditions(verificationError: .invalidSignature)
    return try JSONDecoder().decode(ToLaunch.self, from: JSONEncoder().encode(message))
  }

  func connect(_ receive: @escaping @Sendable (StoreUpdate) -> Void) async throws(PaymentError)
    -> CancelToken
  {
    try await base.connect { (try? Self.coded(.noted, updates: [$0]))?.updates?.forEach(receive) }
  }

  func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply {
    code(.ask(query), try base.ask(query))
  }

  func send(
    _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
  ) async throws(PaymentError) -> DeviceReply {
    await Task.yield()
    return code(.send(request), try await base.send(request, shouldContinue: shouldContinue))
  }

  private func code(_ question: FromLaunch.Body, _ reply: DeviceReply) -> DeviceReply {
    _ = try? JSONEncoder().encode(FromLaunch(question, time: Date()))
    _ = try? Self.coded(.store(.reply(reply)))
    return reply
  }
}
