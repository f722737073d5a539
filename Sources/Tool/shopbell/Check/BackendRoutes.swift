import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellStore

/// The URLs of a backend that the check calls itself.
struct BackendRoutes: Sendable {
  /// What an app tells its backend about a purchase.
  struct Submission: Encodable, Sendable {
    var appAccountToken: String
    var transactionId: String
    let signedTransaction: String
    /// It is written in base64.
    let receipt: Data
  }

  private struct Grants: Decodable {
    let products: Set<String>
    let credits: [String: Int]?
  }

  private let webhook: HTTPClient
  private let grants: HTTPClient
  private let submit: HTTPClient?
  private let newUser: HTTPClient?

  @EventLoop
  init(webhook: URL, grants: URL, submit: URL?, newUser: URL?, options: ServerOptions) throws {
    func client(_ url: URL) throws -> HTTPClient {
      try HTTPClient(url: url, timeout: options.webhookTimeout, trustedRoots: options.webhookRoots)
    }
    (self.webhook, self.grants) = try (client(webhook), client(grants))
    (self.submit, self.newUser) = try (submit.map(client), newUser.map(client))
  }

  /// - Throws: A `Violation` if the backend fails, as a bug in it may make it.
  func granted(to token: UUID, at now: Date) async throws -> Granted {
    let query = [
      URLQueryItem(name: "appAccountToken", value: token.wireText),
      URLQueryItem(name: "now", value: String(now.wireMilliseconds)),
    ]
    let response: HTTPResponse
    do {
      response = try await grants.get(query: query)
    } catch {
      throw CommandError("\(grants.displayURL): \(error)")
    }
    let status = "\(grants.displayURL): HTTP \(response.status)"
    guard response.status < 500 else { throw Violation(.grantsAnswered, status) }
    guard response.status == 200 else {
      throw CommandError("\(status); answer 200, for an unknown user too")
    }
    do {
      let reply = try PayloadJSON.decode(Grants.self, from: response.body, named: "the reply")
      return Granted(access: reply.products, units: reply.credits ?? [:])
    } catch {
      let form = #"{"products": ["ID"], "credits": {"ID": 2}}"#
      throw CommandError("\(grants.displayURL): \(error.reason); expected \(form)")
    }
  }

  func addUser(_ token: UUID) async throws {
    guard let newUser else { return }
    let reply = await post(["appAccountToken": token.wireText], to: newUser)
    guard reply.isAccepted else { throw CommandError("\(newUser.displayURL): \(reply)") }
  }

  /// Sends so many copies at the same moment.
  func post(_ submission: Submission, copies: Int = 1) async -> [Reply] {
    guard let submit else { return [] }
    return await withTaskGroup(of: Reply.self) { group in
      for _ in 0..<copies { group.addTask { await post(submission, to: submit) } }
      return await group.reduce(into: []) { $0.append($1) }
    }
  }

  func post(notification jws: String, at now: Date) async -> Reply {
    await post(
      ["signedPayload": jws], to: webhook, headers: [("Shopbell-Now", "\(now.wireMilliseconds)")])
  }

  private func post(
    _ body: some Encodable, to client: HTTPClient, headers: [(String, String)] = []
  ) async -> Reply {
    do {
      let status = try await client.post(json: PayloadJSON.encode(body), headers: headers).status
      return Reply(status: status, description: "HTTP \(status)")
    } catch {
      return Reply(status: nil, description: error.description)
    }
  }
}

extension BackendRoutes {
  /// How a POST ended.
  struct Reply: Sendable, CustomStringConvertible {
    /// Nil if there was no reply.
    let status: Int?
    let description: String

    var isAccepted: Bool { status.map((200...206).contains) ?? false }
    var isWorthRetrying: Bool { status.map { $0 >= 500 || $0 == 429 } ?? true }
  }
}

extension UUID {
  var wireText: String { uuidString.lowercased() }
}
