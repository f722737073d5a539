internal import CEvent
import Foundation
import TextKit

/// The client's side of TLS 1.2 or later, with the certificate and its host name checked.
final class TLSContext {
  private let context: OpaquePointer? = SSL_CTX_new(TLS_client_method())

  init(trustedRoots: URL?) throws(ServerError) {
    shim_require_tls_1_2(context)
    // Many servers end a reply by closing the socket, without TLS's own goodbye.
    shim_ignore_unexpected_eof(context)
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nil)
    SSL_CTX_set_default_verify_paths(context)
    defer { ERR_clear_error() }
    if let path = trustedRoots?.path, SSL_CTX_load_verify_locations(context, path, nil) != 1 {
      throw ServerError(
        .unreadableRoots, "\(path.terminalSafe) is missing, or holds no certificate in PEM")
    }
  }

  deinit { SSL_CTX_free(context) }

  /// A stream that is not yet connected. The connection that is given it frees it.
  @EventLoop
  func stream(to host: String) -> OpaquePointer? {
    let session = SSL_new(context)
    SSL_set1_host(session, host)
    if !SocketAddress.isNumeric(host) { shim_set_server_name(session, host) }
    let options = BEV_OPT_CLOSE_ON_FREE.rawValue | BEV_OPT_DEFER_CALLBACKS.rawValue
    guard
      let stream = bufferevent_openssl_socket_new(
        EventLoop.base, -1, session, BUFFEREVENT_SSL_CONNECTING, Int32(options))
    else { preconditionFailure("only a lack of memory stops this, and plain HTTP must not follow") }
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1)
    return stream
  }

  /// OpenSSL's words for what went wrong on a stream, if TLS was at fault.
  static func problem(on stream: OpaquePointer) -> String? {
    while case let code = bufferevent_get_openssl_error(stream), code != 0 {
      if shim_is_tls_error(code) != 0 { return String(ERR_reason_error_string(code)) }
    }
    return nil
  }
}
