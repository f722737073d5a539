import CommandLineKit
import Foundation
import Synchronization

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A server's answer. Header names are in lower case.
struct HTTPReply: Sendable {
  var status: Int = 0
  var headers: [String: String] = [:]
  var body: Data = Data()
}

/// Makes GET requests, and hangs up on an answer as soon as it is too large.
final class Downloader: NSObject, URLSessionDataDelegate, Sendable {
  private struct Transfer {
    let limit: Int
    let continuation: CheckedContinuation<HTTPReply, any Error>
    var body: Data = Data()
  }

  private static let shared: Downloader = Downloader()
  private static let session: URLSession = {
    // Without this, libcurl would send even this machine's own addresses to a proxy.
    let environment = ProcessInfo.processInfo.environment
    let exempt = [environment["no_proxy"] ?? environment["NO_PROXY"], "localhost,127.0.0.1,::1"]
    if exempt[0] != "*" { setenv("no_proxy", exempt.compactMap { $0 }.joined(separator: ","), 1) }
    let configuration = URLSessionConfiguration.ephemeral
    configuration.urlCache = nil
    return URLSession(configuration: configuration, delegate: shared, delegateQueue: nil)
  }()

  private let transfers: Mutex<[Int: Transfer]> = Mutex([:])

  static func get(_ url: URL, headers: [String: String], limit: Int) async throws -> HTTPReply {
    var request = URLRequest(url: url, cachePolicy: .reloadIgnoringLocalCacheData)
    request.timeoutInterval = 10
    request.allHTTPHeaderFields = headers
    return try await withCheckedThrowingContinuation { continuation in
      let task = session.dataTask(with: request)
      shared.transfers.withLock {
        $0[task.taskIdentifier] = Transfer(limit: limit, continuation: continuation)
      }
      task.resume()
    }
  }

  func urlSession(_ session: URLSession, dataTask task: URLSessionDataTask, didReceive data: Data) {
    let id = task.taskIdentifier
    let promised = Int(task.response?.expectedContentLength ?? 0)
    let refused: Transfer? = transfers.withLock { transfers in
      transfers[id]?.body.append(data)
      guard let transfer = transfers[id], max(transfer.body.count, promised) > transfer.limit
      else { return nil }
      return transfers.removeValue(forKey: id)
    }
    guard let refused else { return }
    task.cancel()
    refused.continuation.resume(throwing: ReadFailure.tooLarge(limit: refused.limit))
  }

  func urlSession(
    _ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?
  ) {
    guard let transfer = transfers.withLock({ $0.removeValue(forKey: task.taskIdentifier) })
    else { return }
    guard error == nil, let response = task.response as? HTTPURLResponse else {
      let isTimeout = (error as? URLError)?.code == .timedOut
      let cause =
        isTimeout ? "no answer for 10 seconds" : error?.localizedDescription ?? "no answer"
      return transfer.continuation.resume(throwing: CommandError("cannot be fetched (\(cause))"))
    }
    let headers = response.allHeaderFields.map { ("\($0.key)".lowercased(), "\($0.value)") }
    transfer.continuation.resume(
      returning: HTTPReply(
        status: response.statusCode, headers: Dictionary(headers) { $0 + "," + $1 },
        body: transfer.body))
  }
}
