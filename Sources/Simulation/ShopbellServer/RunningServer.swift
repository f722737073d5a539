import Foundation
import ShopbellEvents
import ShopbellReceipts
import ShopbellSimulator

/// The parts of a running server, put together.
@EventLoop
final class RunningServer {
  nonisolated let runner: ScenarioRunner

  private let store: ServedStore
  private let listener: HTTPListener
  private let sender: WebhookSender

  init(
    store: ServedStore, listener: HTTPListener, rootCertificate: Data, responder: OCSPResponder?,
    options: ServerOptions
  ) throws {
    (self.store, self.listener) = (store, listener)
    sender = try WebhookSender(store: store, options: options)
    runner = ScenarioRunner(store: store, sender: sender)
    let access = try AccessPolicy(options: options)
    let changes = ChangeWatch(center: store.simulator.center)
    let log = APICallLog(simulator: store.simulator)
    let api = try ServerAPI(store: store, access: access, log: log, options: options)
    let control = ControlRoutes(
      access: access, rootCertificate: rootCertificate, store: store, runner: runner,
      devices: DeviceRoutes(simulator: store.simulator, changes: changes),
      views: StoreViews(store: store, changes: changes, log: log, webhook: sender.destination))
    let receipts = try VerifyReceiptRoutes(store: store, access: access, log: log, options: options)
    let ocsp = OCSPRoutes(store: store, access: access, responder: responder)
    let router = Router(
      [(ServerAPI.roots, api), (VerifyReceiptRoutes.roots, receipts), ([OCSPRoutes.root], ocsp)],
      fallback: control)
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
