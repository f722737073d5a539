import CommandLineKit
import Foundation
import ShopbellEvents
import ShopbellSQLite
import ShopbellServer
import ShopbellSimulator
import ShopbellStore
import TextKit

enum ServeCommand {
  static let command: Command = Command(
    name: "serve",
    summary: "Run a local App Store: Server API, signed webhooks and a dashboard.",
    options: Option.forServer(webhookHelp: "Where to send notifications, by http or https") + [
      .value("data", "DIR", "Keep the store and its keys here, instead of in memory"),
      .flag("new-keys", "Replace the keys in --data or --keys, and so the root"),
      .value("seed", "N", "Give a new store ids of its own, from 0 to 999999 (default 0)"),
    ],
    examples: [
      "shopbell serve --catalog Products.storekit --webhook http://127.0.0.1:3000/app-store",
      "curl --data-binary 'buy alice pro.monthly' http://127.0.0.1:8765/shopbell/run",
    ],
    details: """
      The first line of output is the base URL. Under it:
        /                     the dashboard
        /inApps/...           Apple's Server API
        /verifyReceipt        Apple's legacy receipt check
        /ocsp                 where the certificates send online checks
        /shopbell/root.der    the root certificate to trust
        /shopbell/run         POST scenario lines here; 'shopbell run --help' lists the verbs

      More under /shopbell, by GET:
        /now                  the simulated time
        /store                the app, the webhook, the products, armed faults and the next event
        /customers?search=    the newest 200 by name, or by transaction id, order id or token
        /customer?name=       transactions, renewal info, statuses and order ids
        /device-data?customer=
                              the receipt and signedTransactions that their app would hold
        /notifications?customer=&before=
                              the latest 50, signed and decoded, with attempts and replies
        /api-calls            the latest 100 calls to the Server API and verifyReceipt
        /trigger?type=&customer=&product=&appAccountToken=
                              the lines that 'shopbell trigger' would play; a POST plays them

      In the reply to /run, the timeline has date, customer and summary, and the attempts have
      date, notificationType, notificationUUID, Apple's result and a detail in words.

      A user and password in the --webhook URL are sent as basic authentication.
      --new-keys keeps the old files, as NAME.old-1 and so on. A --key needs no ID if its file
      is named like SubscriptionKey_ID.p8.
      """
  ) { call in
    let catalog = try call.serverCatalog()
    var options = try call.serverOptions()
    options.seed = try call.integer("seed", in: 0...999_999) ?? 0
    options.makesNewKeys = call.has("new-keys")
    if options.makesNewKeys, options.keyFolder == nil {
      throw UsageError("--new-keys needs --data or --keys; without them, every start has new keys")
    }
    if let folder = call.folder("data") {
      options.ledger = try SQLiteLedger(folder: folder)
      try await FolderClaim.take(folder)
    }

    let earlierRoot = options.keyFolder.flatMap {
      try? Data(readingFile: $0.appending(path: "root.der").path, limit: 64 << 10)
    }

    let stopRequests = StopRequests()
    let center = EventCenter()
    let log = AttemptLog(center: center, to: call.errors)
    let server = try await StoreServer(catalog: catalog, options: options, center: center)
    let earlierApp = try server.lastNotifiedBundleId()
    call.output.line(server.url.absoluteString)
    call.output.flush()
    if let earlierApp, earlierApp != options.bundleId {
      call.errors.line(
        "shopbell: warning: this store last sold for \(earlierApp.quoted), which its earlier "
          + "notifications still name. To go on with that app, give it as --bundle-id.")
    }
    if earlierApp != nil, earlierRoot != server.rootCertificate {
      call.errors.line(
        "shopbell: warning: this store has a new root.der. Give it to your backend, and keep the "
          + "old one for what the store signed before.")
    }
    if call.errors.isTerminal {
      let page = "\(server.url)/\(options.token == nil ? "" : "?token=TOKEN")"
      call.errors.line(
        "Selling for \(options.bundleId.terminalSafe). Open \(page), or stop with Ctrl-C.")
      if !server.answersOnlineChecks { call.warn(StoreServer.oldKeysAdvice) }
    }
    let logging = Task { await log.print() }

    await stopRequests.first()
    await server.stop()
    logging.cancel()
    return .done
  }
}

/// SIGTERM and SIGINT, caught from the moment that this is made.
private struct StopRequests {
  private let sources: [any DispatchSourceSignal]
  private let requests: AsyncStream<Void>

  init() {
    let (requests, continuation) = AsyncStream<Void>.makeStream()
    self.requests = requests
    sources = [SIGTERM, SIGINT].map { number in
      signal(number, SIG_IGN)
      let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
      source.setEventHandler { continuation.finish() }
      source.activate()
      return source
    }
  }

  func first() async {
    for await _ in requests {}
    for source in sources { source.cancel() }
  }
}
