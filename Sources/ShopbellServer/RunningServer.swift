import Foundation
import ShopbellEvents
import ShopbellSimulator

/// The parts of a running server, put together.
@EventLoop
final class RunningServer {
  nonisolated let url: URL
  nonisolated let player: Player

  private let desk: ServerDesk
  private let listener: HTTPListener
  private let courier: Courier

  init(desk: ServerDesk, rootCertificate: Data, options: ServerOptions) throws {
    self.desk = desk
    courier = try Courier(desk: desk, options: options)
    player = Player(desk: desk, courier: courier)
    let access = try AccessPolicy(options: options)
    let changes = ChangeWatch(center: desk.simulator.center)
    let api = try ServerAPI(desk: desk, access: access, options: options)
    let control = ControlRoutes(
      access: access, rootCertificate: rootCertificate, desk: desk, player: player,
      devices: DeviceRoutes(simulator: desk.simulator, changes: changes),
      views: StoreViews(desk: desk, changes: changes, webhook: courier.destination))
    let router = Router([(ServerAPI.roots, api)], fallback: control)

    listener = try HTTPListener(host: options.host, port: options.port)
    guard let url = URL(string: listener.address.url) else {
      listener.close()
      throw ServerError(.cannotListen, "\(listener.address.url) cannot be written as a URL")
    }
    self.url = url
    listener.serve(router.answer)
    changes.onChange = { [courier] in courier.deliverInBackground() }
    courier.deliverInBackground()
  }

  func close() {
    listener.close()
    courier.stop()
    try? desk.simulator.perform(.stopClock)
  }
}
