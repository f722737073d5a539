import Foundation
import FoundationNetworking
import ShopbellEvents
import ShopbellFaults

/// Takes every request of the app's `URLSession`s, so that none leaves the machine.
final class AppNetwork: URLProtocol {
  typealias Server = @MainActor (URLRequest) async throws -> ServerReply

  private static let ends = Locked<(tool: ToolLink, server: Server)?>(nil)

  private let loading = Locked<Task<Void, Never>?>(nil)

  /// It must come before the first use of `URLSession.shared`.
  static func register() { _ = URLProtocol.registerClass(AppNetwork.self) }

  static func start(tool: ToolLink, server: @escaping Server) { ends.exchange((tool, server)) }

  override static func canInit(with request: URLRequest) -> Bool { request.url?.isFileURL == false }
  override static func canonicalRequest(for request: URLRequest) -> URLRequest { request }

  override func startLoading() {
    var request = request
    request.httpBody = request.httpBody ?? task?.uploadedBody ?? request.httpBodyStream?.contents
    // All of a launch runs on one thread.
    nonisolated(unsafe) let loader = self
    loading.exchange(Task { [request] in await loader.load(request) })
  }

  override func stopLoading() { loading.exchange(nil)?.cancel() }

  private func load(_ request: URLRequest) async {
    do {
      let reply = try await Self.reply(to: request)
      guard let url = request.url,
        let response = HTTPURLResponse(
          url: url, statusCode: reply.status, httpVersion: "HTTP/1.1", headerFields: reply.headers)
      else { throw URLError(.badServerResponse) }
      client?.urlProtocol(self, didReceive: response, cacheStoragePolicy: .notAllowed)
      client?.urlProtocol(self, didLoad: reply.body)
      client?.urlProtocolDidFinishLoading(self)
    } catch {
      if !Task.isCancelled { client?.urlProtocol(self, didFailWithError: error) }
    }
  }

  private static func reply(to request: URLRequest) async throws -> HTTPReply {
    guard let (tool, server) = ends.withLock({ $0 }), let url = request.url else {
      throw URLError(.badURL)
    }
    let call = HTTPCall(
      method: request.httpMethod ?? "GET", url: url, headers: request.allHTTPHeaderFields ?? [:],
      body: request.httpBody ?? Data())
    guard case .network(let delay, var answer) = tool.exchange(.request(call)) else {
      throw URLError(.unknown)
    }
    if case .askDriver(let losesReply) = answer {
      do {
        answer = .reply(try await server(request).reply)
      } catch is NotOffered {
        tool.notice(
          "Nothing answered the app's request to \(url.host() ?? url.absoluteString). "
            + "Give the driver a respond(to:), or name a server with --server.")
        answer = .noHost
      } catch {
        answer = .reply(HTTPReply(status: 500, headers: [:], body: Data("\(error)".utf8)))
      }
      if losesReply { answer = .lostReply }
    }
    try await Task.sleep(for: .seconds(delay))
    switch answer {
    case .reply(let reply): return reply
    case .offline: throw URLError(.notConnectedToInternet)
    case .lostReply: throw URLError(.networkConnectionLost)
    case .noHost, .askDriver: throw URLError(.cannotFindHost)
    }
  }
}

extension URLSessionTask {
  /// The data of `upload(for:from:)`, which Foundation on Linux shows to no protocol but its own.
  fileprivate var uploadedBody: Data? {
    func data(in value: Any) -> Data? {
      (value as? DispatchData).map { Data($0) }
        ?? Mirror(reflecting: value).children.lazy.compactMap { data(in: $0.value) }.first
    }
    let mirrors = sequence(first: Mirror(reflecting: self), next: \.superclassMirror)
    return mirrors.lazy.compactMap { $0.descendant("knownBody") }.first.flatMap(data)
  }
}

extension InputStream {
  fileprivate var contents: Data {
    open()
    var (data, chunk) = (Data(), [UInt8](repeating: 0, count: 4096))
    while case let count = read(&chunk, maxLength: chunk.count), count > 0 {
      data.append(chunk, count: count)
    }
    return data
  }
}
