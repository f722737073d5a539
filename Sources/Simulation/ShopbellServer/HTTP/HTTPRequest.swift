internal import CEvent
import Foundation

/// A request that has arrived whole.
struct HTTPRequest: Sendable {
  enum Method: String {
    case get = "GET"
    case post = "POST"
    case put = "PUT"
    case other
  }

  let method: Method
  /// The parts between the slashes, decoded.
  let path: [String]
  /// Each parameter's values, in order.
  let query: [String: [String]]
  let host: String?
  let origin: String?
  let bearerToken: String?
  let body: Data

  /// The last value of a query parameter.
  subscript(name: String) -> String? { query[name]?.last }

  init(_ request: OpaquePointer) {
    let (uri, headers) = (
      evhttp_request_get_evhttp_uri(request), evhttp_request_get_input_headers(request)
    )
    /// A repeated header reads as a list, which no check takes for one host or origin.
    func header(_ name: String) -> String? {
      guard let first = String(evhttp_find_header(headers, name)) else { return nil }
      evhttp_remove_header(headers, name)
      return String(evhttp_find_header(headers, name)).map { "\(first), \($0)" } ?? first
    }

    method =
      switch evhttp_request_get_command(request) {
      case EVHTTP_REQ_GET: .get
      case EVHTTP_REQ_POST: .post
      case EVHTTP_REQ_PUT: .put
      default: .other
      }
    // A base URL that ends in a slash gives //inApps/..., whose first part libevent takes for a host.
    let first = evhttp_uri_get_scheme(uri) == nil ? String(evhttp_uri_get_host(uri)) : nil
    let rest = Self.split(String(evhttp_uri_get_path(uri)), at: "/").map(Self.decode)
    path = first.map { [$0] + rest } ?? rest
    query = Self.split(String(evhttp_uri_get_query(uri)), at: "&").reduce(into: [:]) { all, pair in
      let spaced = pair.replacingOccurrences(of: "+", with: " ")
      let parts = spaced.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        .map { Self.decode(String($0)) }
      all[parts[0], default: []].append(parts.count > 1 ? parts[1] : "")
    }
    (host, origin) = (header("Host"), header("Origin"))
    bearerToken = evhttp_find_header(headers, "Authorization").flatMap {
      evutil_ascii_strncasecmp($0, "Bearer ", 7) == 0 ? String(cString: $0 + 7) : nil
    }
    body = Data(draining: evhttp_request_get_input_buffer(request))
  }

  private static func split(_ text: String?, at separator: Unicode.Scalar) -> [String] {
    (text ?? "").utf8.split(separator: UInt8(ascii: separator)).map { String(Substring($0)) }
  }

  private static func decode(_ text: String) -> String {
    text.utf8.contains(UInt8(ascii: "%")) ? text.removingPercentEncoding ?? text : text
  }
}

extension String {
  init?(_ text: UnsafePointer<CChar>?) {
    guard let text else { return nil }
    self.init(cString: text)
  }
}

extension Data {
  init(draining buffer: OpaquePointer?) {
    self.init(count: evbuffer_get_length(buffer))
    _ = withUnsafeMutableBytes { evbuffer_remove(buffer, $0.baseAddress, $0.count) }
  }

  func append(to buffer: OpaquePointer?) {
    if !isEmpty { _ = withUnsafeBytes { evbuffer_add(buffer, $0.baseAddress, $0.count) } }
  }
}
