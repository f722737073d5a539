import Foundation

/// One second of Get Transaction Info for random transactions, from wrk.
struct Load {
  /// Without `--key` the signature is not checked. As with the tokens that Apple's Python library
  /// makes within one second, the claims repeat, so the server reads them once.
  static let authorization: String = {
    let claims = """
      {"iss":"57246542-96fe-1a63-e053-0824d011072a","aud":"appstoreconnect-v1",\
      "bid":"com.example.app","exp":\(Int(Date().timeIntervalSince1970) + 3000)}
      """
    let parts = [
      #"{"alg":"ES256","kid":"2X9R4HXF34","typ":"JWT"}"#, claims, String(repeating: "s", count: 64),
    ]
    let encoded = parts.map {
      Data($0.utf8).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_")
        .replacing("=", with: "")
    }
    return "Authorization: Bearer " + encoded.joined(separator: ".")
  }()

  let requests: Int
  /// The server's processor time for one request.
  let microsecondsEach: Double

  init(on server: Server, transactions: Int, connections: Int = 16) throws {
    let start = server.processorTime
    let report = try output(of: [
      "wrk", "--threads", "1", "--connections", "\(connections)", "--duration", "1s", "--timeout",
      "30s", "--header", Self.authorization, "--script", "Benchmarks/server/transactions.lua",
      server.url, "--", "\(transactions)",
    ])
    guard !report.contains("Non-2xx"), !report.contains("Socket errors"),
      let count = report.firstMatch(of: /(\d+) requests in/).flatMap({ Int($0.1) }), count > 0
    else { throw Failure(description: "requests failed:\n\(report)") }
    requests = count
    microsecondsEach = (server.processorTime - start) / 1000 / Double(count)
  }
}

extension Server {
  /// A `shopbell serve` in which so many customers have each subscribed.
  static func store(_ shopbell: String, customers: Int) throws -> Server {
    let server = try Server([
      shopbell, "serve", "--catalog", "Scenarios/Products.storekit", "--port", "0",
    ])
    for first in stride(from: 0, to: customers, by: 1000) {
      let lines = (first..<first + 1000).map { "buy customer\($0) pro.monthly" }
      _ = try server.fetch("/shopbell/run", ["--data-binary", lines.joined(separator: "\n")])
    }
    return server
  }
}
