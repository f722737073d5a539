internal import CEvent
import Foundation
import TextKit

/// Accepts connections, and hands each whole request to a handler.
///
/// libevent itself answers what is malformed or too large, and closes what is idle.
@EventLoop
final class HTTPListener: CallbackContext {
  typealias Handler = @EventLoop (HTTPRequest) -> HTTPAnswer

  private static let bodyLimit: Int = 10_000_000
  private static let headerLimit: Int = 32 << 10
  private static let idleSeconds: Int32 = 10

  private nonisolated let address: SocketAddress
  private let acceptor: OpaquePointer
  private var http: OpaquePointer?
  private var handler: Handler?

  init(host: String, port: Int) throws(ServerError) {
    let http = evhttp_new(EventLoop.base)
    errno = 0
    guard let port = UInt16(exactly: port),
      let bound = evhttp_bind_socket_with_handle(http, host, port)
    else {
      let (code, cause): (ServerError.Code, String) =
        switch errno {
        case EADDRINUSE: (.portInUse, "the port is in use; choose another, or 0 for any free one")
        case EACCES: (.cannotListen, "this user may not use that port")
        default: (.cannotListen, "that is not an address and port of this machine")
        }
      evhttp_free(http)
      throw ServerError(code, "cannot listen on \(host.terminalSafe) port \(port): \(cause)")
    }
    let socket = evhttp_bound_socket_get_fd(bound)
    // Long replies go out in pieces, and without this the last piece waits for an acknowledgement.
    var isOn: Int32 = 1
    setsockopt(socket, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, 4)
    // Accepted sockets inherit it.
    shim_suppress_sigpipe(socket)
    // libevent's own backlog of 128 makes a larger burst of clients wait for a second.
    listen(socket, SOMAXCONN)
    evhttp_set_max_body_size(http, Self.bodyLimit)
    evhttp_set_max_headers_size(http, Self.headerLimit)
    evhttp_set_timeout(http, Self.idleSeconds)
    evhttp_set_allowed_methods(http, .max)
    evhttp_set_default_content_type(http, nil)
    acceptor = evhttp_bound_socket_get_listener(bound)
    // libevent would try a failed accept again at once, and so spin.
    evconnlistener_set_error_cb(acceptor) { acceptor, _ in
      if let acceptor { DescriptorReserve.pause(acceptor) }
    }
    // Clients wait in the backlog until there is a handler.
    evconnlistener_disable(acceptor)
    self.http = http
    address = SocketAddress(of: socket)
  }

  nonisolated func url() throws(ServerError) -> URL {
    guard let url = URL(string: address.url) else {
      throw ServerError(.cannotListen, "\(address.url) cannot be written as a URL")
    }
    return url
  }

  /// Keep the listener until `close()`, because libevent does not.
  func serve(_ handler: @escaping Handler) {
    self.handler = handler
    evconnlistener_enable(acceptor)
    evhttp_set_bevcb(
      http,
      { _, listener in
        if let acceptor = HTTPListener.behind(listener)?.acceptor {
          DescriptorReserve.pauseIfReached(acceptor)
        }
        return HTTPConnection.makeStream()
      }, pointer)
    evhttp_set_gencb(
      http,
      { request, listener in
        guard let request, let handler = HTTPListener.behind(listener)?.handler else { return }
        HTTPConnection.of(evhttp_request_get_connection(request))
          .reply(to: request, with: handler(HTTPRequest(request)))
      }, pointer)
  }

  /// Closes every connection too, which cancels the tasks that answer them.
  func close() {
    guard let http = http.take() else { return }
    DescriptorReserve.forget(acceptor)
    evhttp_free(http)
    handler = nil
  }
}
