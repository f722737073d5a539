import Foundation
import ShopbellEvents
import ShopbellSimulator

/// The parts of a running server, put together.
@EventLoop
final class RunningServer {
  nonisolated let url: URL
  nonisolated let runner: ScenarioRunner

  private let store: ServedStore
  private let listener: HTTPListener
  private let sender: WebhookSender

  init(store: ServedStore, rootCertificate: Data, options: ServerOptions) throws {
    self.store = store
    sender = try WebhookSender(store: store, options: options)
    runner = ScenarioRunner(store: store, sender: sender)
    let access = try AccessPolicy(options: options)
    let changes = ChangeWatch(center: store.simulator.center)
    let api = try ServerAPI(store: store, access: access, options: options)
    let control = ControlRoutes(
      access: access, rootCertificate: rootCertificate, store: store, runner: runner,
      devices: DeviceRoutes(simulator: store.simulator, changes: changes),
      views: StoreViews(store: store, changes: changes, webhook: sender.destination))
    let receipts = try VerifyReceiptRoutes(store: store, access: access, options: options)
    let router = Router(
      [(ServerAPI.roots, api), (VerifyReceiptRoutes.roots, receipts)], fallback: control)

    listener = try HTTPListener(host: options.host, port: options.port)
    guard let url = URL(string: listener.address.url) else {
      listener.close()
      throw ServerError(.cannotListen, "\(listener.address.url) cannot be written as a URL")
    }
    self.url = url
    listener.serve(router.answer)
    changes.onChange = { [sender] in sender.deliverInBackground() }
    sender.deliverInBackground()
  }

  func close() {
    listener.close()
    sender.stop()
    try? store.simulator.perform(.stopClock)
  }
}
