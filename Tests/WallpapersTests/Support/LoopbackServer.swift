import Foundation
import Synchronization

/// A small HTTP server on a free port of 127.0.0.1.
final class LoopbackServer: Sendable {
  struct Reply {
    var status = 200
    var headers: [String] = []
    var body = Data()
  }

  let url: String
  /// By path. Anything else is a 404.
  let replies = Mutex<[String: Reply]>([:])
  /// The head of each request, in lower case.
  let requests = Mutex<[String]>([])
  let bodies = Mutex<[Data]>([])
  private let listener: Int32

  init() throws {
    #if canImport(Darwin)
      let listener = socket(AF_INET, SOCK_STREAM, 0)
    #else
      let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #endif
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, length) == 0 && getsockname(listener, $0, &length) == 0
          && listen(listener, 16) == 0
      }
    }
    guard isListening else { throw POSIXError(.EADDRNOTAVAIL) }
    self.listener = listener
    url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    Thread.detachNewThread { [weak self] in
      while case let client = accept(listener, nil, nil), client >= 0 { self?.answer(client) }
    }
  }

  deinit {
    stop()
    close(listener)
  }

  /// Refuses connections from now on.
  func stop() { shutdown(listener, Int32(SHUT_RDWR)) }

  func serve(_ path: String, status: Int = 200, headers: [String] = [], _ body: Data = Data()) {
    replies.withLock { $0[path] = Reply(status: status, headers: headers, body: body) }
  }

  private func answer(_ client: Int32) {
    defer {
      shutdown(client, Int32(SHUT_RDWR))
      close(client)
    }
    var (head, byte) = ([UInt8](), UInt8(0))
    while head.suffix(4) != [13, 10, 13, 10], read(client, &byte, 1) == 1 { head.append(byte) }
    let request = String(decoding: head, as: UTF8.self)
    let length = request.lowercased().firstMatch(of: /content-length: ([0-9]+)/).flatMap {
      Int($0.1)
    }
    var body = Data()
    while body.count < length ?? 0, read(client, &byte, 1) == 1 { body.append(byte) }
    requests.withLock { $0.append(request.lowercased()) }
    bodies.withLock { $0.append(body) }
    let path = request.split(separator: " ").dropFirst().first ?? ""
    let reply = replies.withLock { $0[String(path)] } ?? Reply(status: 404)
    let hasLength = reply.headers.contains { $0.hasPrefix("Content-Length") }
    let lines =
      ["HTTP/1.1 \(reply.status) Status", "Connection: close"] + reply.headers
      + (hasLength ? [] : ["Content-Length: \(reply.body.count)"])
    let bytes = Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8) + reply.body
    send(client, bytes, bytes.count, Int32(MSG_NOSIGNAL))
  }
}
