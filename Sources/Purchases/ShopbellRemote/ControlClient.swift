import Foundation
import ShopbellEvents
import ShopbellStore
import TextKit

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Calls the routes under `/shopbell`.
struct ControlClient: Sendable {
  private struct Refusal: Decodable {
    let error: String
    let paymentCode: PaymentError.Code?
  }

  private static let codes: [Int: RemoteError.Code] = [
    400: .invalidRequest, 401: .accessDenied, 403: .accessDenied, 409: .refused,
  ]
  private static let unreserved: CharacterSet = CharacterSet(
    charactersIn: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~")
  private static let environmentLock: Locked<Void> = Locked(())
  private static let session: URLSession = {
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    configuration.connectionProxyDictionary = [:]
    // Each connected queue keeps one request waiting, and the default lets only six out at once.
    configuration.httpMaximumConnectionsPerHost = 10_000
    return URLSession(configuration: configuration, delegate: ReplyGuard(), delegateQueue: nil)
  }()

  private let base: URL
  private let token: String?

  init(url: URL, token: String?) throws(RemoteError) {
    var parts = URLComponents(url: url, resolvingAgainstBaseURL: true) ?? URLComponents()
    self.token = token ?? parts.queryItems?.last { $0.name == "token" }?.value
    (parts.user, parts.password, parts.path, parts.query, parts.fragment) = (nil, nil, "", nil, nil)
    guard ["http", "https"].contains(parts.scheme?.lowercased()), let base = parts.url,
      let host = base.host(), !host.isEmpty
    else {
      throw RemoteError(
        .invalidURL, "\(url.absoluteString.quoted) is not a URL like http://127.0.0.1:8765")
    }
    self.base = base
    #if canImport(FoundationNetworking)
      Self.exemptFromProxy(host)
    #endif
  }

  /// Like ``send(_:query:body:timeout:)``, and decodes the reply.
  func call<Reply: Decodable>(
    _ route: String, query: [String: String] = [:], body: Data? = nil, timeout: TimeInterval = 30
  ) async throws -> Reply {
    let json = try await send(route, query: query, body: body, timeout: timeout)
    guard let reply = try? JSONDecoder().decode(Reply.self, from: json) else { throw unexpected }
    return reply
  }

  /// Makes a POST if there is a body, and a GET if not.
  func send(
    _ route: String, query: [String: String] = [:], body: Data? = nil, timeout: TimeInterval = 30
  ) async throws -> Data {
    let parameters = query.map { "\($0)=\(Self.escape($1))" }.joined(separator: "&")
    var request = URLRequest(url: URL(string: "\(base)/shopbell/\(route)?\(parameters)") ?? base)
    (request.httpMethod, request.httpBody) = (body == nil ? "GET" : "POST", body)
    request.timeoutInterval = timeout
    request.setValue(token.map { "Bearer \(Self.escape($0))" }, forHTTPHeaderField: "Authorization")
    // When a reused connection breaks, libcurl sends the request again, and that could buy twice.
    request.setValue("close", forHTTPHeaderField: "Connection")

    // A task of its own is not cancelled, so a caller always learns whether it was charged.
    let exchange = Task { [request] in try await Self.reply(to: request) }
    switch await exchange.result {
    case .failure(let error as URLError) where error.code == .cancelled: throw unexpected
    case .failure(let error):
      throw RemoteError(.unreachable, "no store answers at \(base): \(error.localizedDescription)")
    case .success(let (body, response)):
      let status = (response as? HTTPURLResponse)?.statusCode ?? 0
      guard status != 200 else { return body }
      guard let refusal = try? JSONDecoder().decode(Refusal.self, from: body) else {
        throw unexpected
      }
      if let code = refusal.paymentCode { throw PaymentError(code, refusal.error) }
      let code = Self.codes[status] ?? (status >= 500 ? .serverFailure : .unexpectedReply)
      throw RemoteError(code, status: status, refusal.error)
    }
  }

  private static func reply(to request: URLRequest) async throws -> (Data, URLResponse) {
    #if canImport(FoundationNetworking)
      return try await session.data(for: request, delegate: ReplyGuard())
    #else
      // Apple's `data(for:delegate:)` shows its delegate no bytes, so they are counted here.
      let (bytes, response) = try await session.bytes(for: request, delegate: ReplyGuard())
      defer { bytes.task.cancel() }
      var body: [UInt8] = []
      for try await byte in bytes {
        guard body.count < ReplyGuard.sizeLimit else { throw URLError(.cancelled) }
        body.append(byte)
      }
      return (Data(body), response)
    #endif
  }

  private var unexpected: RemoteError {
    RemoteError(.unexpectedReply, "the reply from \(base) is not one that shopbell serve gives")
  }

  private static func escape(_ text: String) -> String {
    text.addingPercentEncoding(withAllowedCharacters: unreserved) ?? ""
  }

  /// On Linux only the environment keeps libcurl from a proxy, which gets even loopback traffic.
  private static func exemptFromProxy(_ host: String) {
    environmentLock.withLock { _ in
      let set = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
      let proxies = ["http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]
      let exempt = (set["no_proxy"] ?? set["NO_PROXY"])?.components(separatedBy: ",") ?? []
      guard set.keys.contains(where: proxies.contains), exempt != ["*"], !exempt.contains(host)
      else { return }
      setenv("no_proxy", (exempt + [host]).joined(separator: ","), 1)
    }
  }
}

/// Ends what `shopbell serve` never does: a redirect, a call for a password, an endless reply.
private final class ReplyGuard: NSObject, URLSessionDataDelegate {
  static let sizeLimit: Int64 = 256 << 20

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    if dataTask.countOfBytesReceived > Self.sizeLimit { dataTask.cancel() }
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection: HTTPURLResponse,
    newRequest: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
  ) { completionHandler(nil) }

  #if canImport(FoundationNetworking)
    /// Left alone, a request that is asked for a password never ends.
    func urlSession(
      _ session: URLSession, task: URLSessionTask, didReceive: URLAuthenticationChallenge,
      completionHandler:
        @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
    ) { completionHandler(.cancelAuthenticationChallenge, nil) }
  #endif
}
