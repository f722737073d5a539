internal import CEvent
import Foundation

/// One request and its reply, on a connection of their own.
@EventLoop
final class HTTPExchange: CallbackContext {
  typealias Outcome = Result<HTTPResponse, HTTPClient.Failure>

  struct Request {
    let target: String
    let headers: [(String, String)]
    var method: evhttp_cmd_type = EVHTTP_REQ_GET
    var body: Data?
  }

  private static let replyLimit: Int = 1 << 20

  private let connection: OpaquePointer?
  private let tlsStream: OpaquePointer?
  private let ended = Signal()
  private var error: evhttp_request_error?
  private var outcome: Outcome?
  private var isInInterimReply = false
  private var hasFinalReplyBegun = false

  init(address: String, port: UInt16, stream: OpaquePointer?) {
    tlsStream = stream
    connection = evhttp_connection_base_bufferevent_new(EventLoop.base, nil, stream, address, port)
    evhttp_connection_set_max_body_size(connection, Self.replyLimit)
    evhttp_connection_set_max_headers_size(connection, Self.replyLimit)
    evbuffer_add_cb(
      bufferevent_get_input(evhttp_connection_get_bufferevent(connection)),
      { input, change, exchange in
        if change?.pointee.n_added != 0 { HTTPExchange.behind(exchange)?.dropInterimReplies(input) }
      }, pointer)
  }

  /// Call it once. The timeout covers everything, so a reply that trickles in cannot outlast it.
  ///
  /// Cancelling does not end it, since a webhook that was cut off would go on record as failed.
  func send(_ message: Request, timeout: Duration) async -> Outcome {
    defer { evhttp_connection_free(connection) }
    evhttp_connection_set_timeout(connection, Int32(clamping: timeout.components.seconds + 2))
    let request = evhttp_request_new({ HTTPExchange.behind($1)?.end(with: $0) }, pointer)
    evhttp_request_set_error_cb(request) { HTTPExchange.behind($1)?.error = $0 }
    for (name, value) in message.headers {
      evhttp_add_header(evhttp_request_get_output_headers(request), name, value)
    }
    message.body?.append(to: evhttp_request_get_output_buffer(request))
    if evhttp_make_request(connection, request, message.method, message.target) != 0 {
      end(with: nil)
    }
    // The socket exists only now, and nothing is written to it before the loop's next turn.
    shim_suppress_sigpipe(bufferevent_getfd(evhttp_connection_get_bufferevent(connection)))

    await Task { await ended.wait(atMost: timeout) { outcome != nil } }.value
    let reason = "no reply within \(timeout / .seconds(1)) seconds"
    return outcome ?? .failure(HTTPClient.Failure(result: .timedOut, description: reason))
  }

  /// libevent takes a status from 101 to 199 for the final one, so it never gets to see a 1xx.
  /// What stays in the buffer meanwhile is part of a line, which libevent leaves alone.
  private func dropInterimReplies(_ input: OpaquePointer?) {
    while !hasFinalReplyBegun {
      if !isInInterimReply {
        guard let start = evbuffer_pullup(input, "HTTP/1.1 1".utf8.count) else { return }
        isInInterimReply = memcmp(start, "HTTP/1.", 7) == 0 && memcmp(start + 8, " 1", 2) == 0
        hasFinalReplyBegun = !isInInterimReply
      }
      guard isInInterimReply, let line = evbuffer_readln(input, nil, EVBUFFER_EOL_CRLF)
      else { return }
      isInInterimReply = line.pointee != 0
      free(line)
    }
  }

  private func end(with request: OpaquePointer?) {
    if let request, case let status = Int(evhttp_request_get_response_code(request)), status > 0 {
      let body = Data(draining: evhttp_request_get_input_buffer(request))
      let type = evhttp_find_header(evhttp_request_get_input_headers(request), "Content-Type")
      let headers = type.map { [("Content-Type", String(cString: $0))] } ?? []
      outcome = .success(HTTPResponse(status: status, headers: headers, body: body))
    } else {
      outcome = .failure(failure)
    }
    ended.fire()
  }

  private var failure: HTTPClient.Failure {
    if let problem = tlsStream.flatMap(TLSContext.problem) {
      return .init(result: .tlsIssue, description: "TLS failed: \(problem)")
    }
    return switch error {
    case nil: .init(result: .socketIssue, description: "could not connect")
    case EVREQ_HTTP_INVALID_HEADER:
      .init(result: .invalidResponse, description: "the reply is not HTTP")
    case EVREQ_HTTP_DATA_TOO_LONG:
      .init(result: .invalidResponse, description: "the reply is larger than 1 MB")
    default: .init(result: .prematureClose, description: "the connection closed before a reply")
    }
  }
}
