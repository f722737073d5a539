internal import CEvent
import Foundation
import TextKit

/// Accepts connections, and hands each whole request to a handler.
///
/// libevent itself answers what is malformed or too large, and closes what is idle.
@EventLoop
final class HTTPListener: CallbackContext {
  typealias Responder = @EventLoop (HTTPResponse) -> Void
  /// It must respond exactly once, at once or later.
  typealias Handler = @EventLoop (HTTPRequest, @escaping Responder) -> Void

  private static let bodyLimit: Int = 10_000_000
  private static let headerLimit: Int = 32 << 10
  private static let idleSeconds: Int32 = 10

  let address: SocketAddress
  private var http: OpaquePointer?
  private var handler: Handler?

  init(host: String, port: Int) throws(ServerError) {
    let http = evhttp_new(EventLoop.base)
    errno = 0
    guard let port = UInt16(exactly: port),
      let bound = evhttp_bind_socket_with_handle(http, host, port)
    else {
      let cause =
        switch errno {
        case EADDRINUSE: "the port is in use; choose another, or 0 for any free one"
        case EACCES: "this user may not use that port"
        default: "that is not an address and port of this machine"
        }
      evhttp_free(http)
      throw ServerError("cannot listen on \(host.terminalSafe) port \(port): \(cause)")
    }
    let socket = evhttp_bound_socket_get_fd(bound)
    // Long replies go out in pieces, and without this the last piece waits for an acknowledgement.
    var isOn: Int32 = 1
    setsockopt(socket, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, 4)
    // libevent's own backlog of 128 makes a larger burst of clients wait for a second.
    listen(socket, SOMAXCONN)
    evhttp_set_max_body_size(http, Self.bodyLimit)
    evhttp_set_max_headers_size(http, Self.headerLimit)
    evhttp_set_timeout(http, Self.idleSeconds)
    evhttp_set_allowed_methods(http, .max)
    evhttp_set_default_content_type(http, nil)
    self.http = http
    address = SocketAddress(of: socket)
  }

  /// Keep the listener until `close()`, because libevent does not.
  func serve(_ handler: @escaping Handler) {
    self.handler = handler
    evhttp_set_gencb(
      http,
      { request, listener in
        if let request { HTTPListener.behind(listener)?.receive(request) }
      }, pointer)
  }

  func close() {
    if let http = http.take() { evhttp_free(http) }
    handler = nil
  }

  private func receive(_ request: OpaquePointer) {
    let wantsBody = evhttp_request_get_command(request) != EVHTTP_REQ_HEAD
    handler?(HTTPRequest(request)) { [self] response in
      // Closing has freed the requests that were still open.
      guard http != nil else { return }
      let headers = evhttp_request_get_output_headers(request)
      for (name, value) in response.headers { evhttp_add_header(headers, name, value) }
      if wantsBody { response.body.append(to: evhttp_request_get_output_buffer(request)) }
      evhttp_send_reply(request, Int32(response.status), nil, nil)
    }
  }
}

extension Data {
  func append(to buffer: OpaquePointer?) {
    if !isEmpty { _ = withUnsafeBytes { evbuffer_add(buffer, $0.baseAddress, $0.count) } }
  }
}
