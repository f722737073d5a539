import CommandLineKit
import Foundation
import ShopbellFaults
import ShopbellServer
import ShopbellStore

/// The URL at which a backend tells what it has granted to a user.
struct GrantsEndpoint: Sendable {
  private struct Reply: Decodable {
    let products: Set<String>
    let credits: [String: Int]?
  }

  private let client: HTTPClient

  init(url: URL, options: ServerOptions) async throws {
    client = try await HTTPClient(
      url: url, timeout: options.webhookTimeout, trustedRoots: options.webhookRoots)
  }

  func granted(to token: UUID, at now: Date) async throws -> Granted {
    let query = [
      URLQueryItem(name: "appAccountToken", value: token.uuidString.lowercased()),
      URLQueryItem(name: "now", value: String(now.wireMilliseconds)),
    ]
    do {
      let response = try await client.get(query: query)
      guard response.status == 200 else {
        throw CommandError("HTTP \(response.status); answer 200, for an unknown user too")
      }
      let reply = try PayloadJSON.decode(Reply.self, from: response.body, named: "the reply")
      return Granted(access: reply.products, units: reply.credits ?? [:])
    } catch let failure as VerificationFailure {
      let form = #"{"products": ["ID"], "credits": {"ID": 2}}"#
      throw CommandError("\(client.displayURL): \(failure.reason); expected \(form)")
    } catch {
      throw CommandError("\(client.displayURL): \(error)")
    }
  }
}
