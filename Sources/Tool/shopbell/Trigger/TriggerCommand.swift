import CommandLineKit
import Foundation
import ShopbellServer
import TextKit

enum TriggerCommand {
  private static let defaultServer: String = "http://127.0.0.1:\(Option.defaultPort)"

  static let command: Command = Command(
    name: "trigger",
    summary: "Have a running server play the shortest history that ends in a notification.",
    operands: [.required("TYPE", "A notification type, or TYPE/SUBTYPE")],
    options: [
      .value("url", "URL", "Where shopbell serve listens (default \(defaultServer))"),
      .value("token", "TOKEN", "That server's token, if it has one (or SHOPBELL_TOKEN)"),
      .value("customer", "NAME", "Whose history it is (default: a new customer's)"),
      .value("product", "ID", "What they buy (default: the first product that fits)"),
      .value("account-token", "UUID", "The appAccountToken of their purchases"),
      .flag("dry-run", "Only print the scenario"),
    ],
    examples: [
      "shopbell trigger DID_RENEW", "shopbell trigger EXPIRED/BILLING_RETRY --product pro.monthly",
    ],
    details: """
      The output is the scenario that was played, with its notifications as comments. The status
      is 1 if the webhook failed at one of them. The history is real: it may move the clock, turn
      grace on, or raise a price or extend a plan for all its subscribers.

      Types:
      \(TriggerRecipe.names.map { "  " + $0 }.joined(separator: "\n"))
      """
  ) { call in
    let reply = try await call.requestTrigger()
    if let error = reply.error { throw CommandError(error.terminalSafe) }
    let notifications = reply.notifications ?? []
    for line in (reply.lines ?? []) + notifications.map({ "# " + $0.summary }) {
      call.output.line(line.terminalSafe)
    }
    return notifications.contains(where: \.hasFailed) ? .no : .done
  }

  fileprivate static func triggerURL(for call: Invocation) throws -> URL {
    let base = call.value("url") ?? defaultServer
    let query = [
      ("type", call.operand("TYPE")), ("customer", call.value("customer")),
      ("product", call.value("product")), ("appAccountToken", call.value("account-token")),
      ("token", call.serverToken),
    ]
    var parts = URLComponents(string: base)
    parts?.percentEncodedQueryItems = query.compactMap { name, value in
      value.map {
        URLQueryItem(
          name: name, value: $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics))
      }
    }
    guard let url = parts?.url, ["http", "https"].contains(url.scheme),
      url.host()?.isEmpty == false,
      (1...65_535).contains(url.port ?? 80)
    else {
      throw UsageError("--url takes a URL like \(defaultServer), not \(base.quoted)")
    }
    return url.appending(path: "shopbell/trigger")
  }
}

extension Invocation {
  fileprivate func requestTrigger() async throws -> TriggerReply {
    // The server waits for the webhook, whose author may be at a breakpoint.
    let client = try await HTTPClient(
      url: TriggerCommand.triggerURL(for: self), timeout: .seconds(3600))
    let response: HTTPResponse
    do {
      response = try await client.send(
        method: has("dry-run") ? "GET" : "POST", headers: [:], body: Data())
    } catch {
      throw CommandError(
        "\(client.displayURL.terminalSafe): \(error); start shopbell serve, or give its --url")
    }
    guard let reply = try? JSONDecoder().decode(TriggerReply.self, from: response.body),
      reply.error != nil || reply.lines != nil
    else {
      throw CommandError(
        "\(client.displayURL.terminalSafe) is not a route of shopbell serve (HTTP \(response.status))"
      )
    }
    return reply
  }
}
