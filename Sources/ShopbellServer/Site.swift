import Foundation
import ShopbellEvents
import ShopbellSimulator

/// The parts of a running server, and the way from a request to the one that answers it.
@EventLoop
final class Site {
  nonisolated let url: URL
  nonisolated let player: Player

  private let desk: ServerDesk
  private let listener: HTTPListener
  private let courier: Courier
  private let changes: ChangeWatch
  private let api: ServerAPI
  private let control: ControlRoutes

  init(desk: ServerDesk, rootCertificate: Data, options: ServerOptions) throws {
    self.desk = desk
    courier = try Courier(desk: desk, options: options)
    api = try ServerAPI(desk: desk, options: options)
    player = Player(desk: desk, courier: courier)
    changes = ChangeWatch(center: desk.simulator.center)
    control = ControlRoutes(
      gate: try Gate(options: options), rootCertificate: rootCertificate, desk: desk,
      player: player,
      devices: DeviceRoutes(simulator: desk.simulator, changes: changes),
      views: StoreViews(desk: desk, changes: changes, webhook: courier.destination))

    listener = try HTTPListener(host: options.host, port: options.port)
    guard let url = URL(string: listener.address.url) else {
      listener.close()
      throw ServerError("\(listener.address.url) cannot be written as a URL")
    }
    self.url = url
    listener.serve { [self] request, respond in
      if ServerAPI.owns(request) { return respond(api.answer(request)) }
      Task { respond(await control.answer(request)) }
    }
    changes.onChange = { [courier] in courier.deliverInBackground() }
    courier.deliverInBackground()
  }

  func close() {
    listener.close()
    courier.stop()
    try? desk.simulator.perform(.stopClock)
  }
}
