internal import CEvent
import Foundation

/// A reply, or the work that will make one.
enum HTTPAnswer {
  case now(HTTPResponse)
  case later(@EventLoop () async -> HTTPResponse)
}

/// One client's connection, from its first byte until libevent frees it.
///
/// It adds two things that libevent lacks: a limit on what all unfinished requests hold together,
/// and notice of a client that leaves while its answer is being made.
@EventLoop
final class HTTPConnection {
  /// For all the servers of a process, as they share its memory.
  private static let memoryLimit: Int = 50_000_000
  /// A parsed header takes far more memory than its text, if that is short.
  private static let parsingOverhead: (each: Int, most: Int) = (64, 2 << 20)
  private static let shortReply: Int = 16 << 10
  private static let pieceSize: Int = 1 << 20
  private static let startOfEveryReply: [UInt8] = Array("HTTP/1.".utf8)

  private static var open: [OpaquePointer: HTTPConnection] = [:]
  /// Each line of a request asks for its connection, and so the last one is kept at hand.
  private static var lastUsed: HTTPConnection?
  private static var totalHeld: Int = 0

  private let handle: OpaquePointer
  private let stream: OpaquePointer?
  private var heldSince = ContinuousClock.now
  private var overhead = 0
  private var held = 0 { didSet { Self.totalHeld += held - oldValue } }
  /// The request that tasks are answering. It is nil once libevent may have freed it.
  private var pending: (request: OpaquePointer, tasks: [Task<Void, any Error>])?
  private var bytesSentAhead = 0

  /// The stream for a socket that is being accepted.
  static func makeStream() -> OpaquePointer? {
    guard let stream = bufferevent_socket_new(EventLoop.base, -1, 0) else { return nil }
    bufferevent_set_max_single_write(stream, pieceSize)
    evbuffer_add_cb(
      bufferevent_get_input(stream),
      { _, change, stream in
        // libevent 2.1 announces no new connection, but makes it the context of its stream.
        var (reader, context): (bufferevent_data_cb?, UnsafeMutableRawPointer?) = (nil, nil)
        bufferevent_getcb(OpaquePointer(stream), &reader, nil, nil, &context)
        guard let handle = OpaquePointer(context), let change else { return }
        // While it writes a reply, libevent has no reader, and yet would take in all that comes.
        if reader == nil { bufferevent_disable(OpaquePointer(stream), Int16(EV_READ)) }
        HTTPConnection.of(handle).count(received: change.pointee.n_added)
      }, UnsafeMutableRawPointer(stream))
    return stream
  }

  static func of(_ handle: OpaquePointer) -> HTTPConnection {
    if let lastUsed, lastUsed.handle == handle { return lastUsed }
    let connection = open[handle] ?? HTTPConnection(handle)
    lastUsed = connection
    return connection
  }

  private init(_ handle: OpaquePointer) {
    self.handle = handle
    stream = evhttp_connection_get_bufferevent(handle)
    Self.open[handle] = self
    evhttp_connection_set_closecb(
      handle, { handle, _ in handle.flatMap { HTTPConnection.open[$0] }?.forget() }, nil)
  }

  func reply(to request: OpaquePointer, with answer: HTTPAnswer) {
    (held, overhead) = (evbuffer_get_length(bufferevent_get_input(stream)), 0)
    heldSince = .now
    switch answer {
    case .now(let response): send(response, to: request)
    case .later(let work):
      let answering = Task {
        var response = await work()
        // A long body is copied in pieces, so that other requests are served in between.
        while pending != nil, response.body.count > Self.pieceSize {
          append(response.body.prefix(Self.pieceSize), to: request)
          response.body = response.body.dropFirst(Self.pieceSize)
          await Task.yield()
        }
        try Task.checkCancellation()
        endTasks()
        send(response, to: request)
      }
      pending = (request, [answering, Task { try await closeOnceClientHasGone() }])
    }
  }

  private func append(_ body: Data, to request: OpaquePointer) {
    guard evhttp_request_get_command(request) != EVHTTP_REQ_HEAD else { return }
    body.append(to: evhttp_request_get_output_buffer(request))
  }

  private func send(_ response: HTTPResponse, to request: OpaquePointer) {
    let headers = evhttp_request_get_output_headers(request)
    for (name, value) in response.headers { evhttp_add_header(headers, name, value) }
    append(response.body, to: request)
    evhttp_send_reply(request, Int32(response.status), nil, nil)
    let output = bufferevent_get_output(stream)
    if bytesSentAhead > 0 {
      evbuffer_unfreeze(output, 1)
      evbuffer_drain(output, exchange(&bytesSentAhead, with: 0))
      evbuffer_freeze(output, 1)
    }
    // libevent would pile up pipelined requests, and drop the rest of a reply at a half-close.
    // A short reply is written before any read, and so is spared these system calls.
    if held > 0 || evbuffer_get_length(output) > Self.shortReply {
      bufferevent_disable(stream, Int16(EV_READ))
    }
  }

  /// A client that has gone and one that has only stopped sending look alike until they are sent
  /// something, which the first refuses. So a byte of the reply goes ahead, at growing intervals.
  private func closeOnceClientHasGone() async throws {
    var secondsHalfClosed = 0
    repeat {
      try await Task.sleep(for: .seconds(1))
      try Task.checkCancellation()
      guard socketReports(POLLIN) else { continue }
      secondsHalfClosed += 1
      if secondsHalfClosed >= 1 << bytesSentAhead,
        sendAhead(Array(Self.startOfEveryReply.dropFirst(bytesSentAhead).prefix(1)))
      {
        bytesSentAhead += 1
      }
    } while !socketReports(POLLHUP | POLLERR)
    evhttp_connection_free(handle)
  }

  private func socketReports(_ events: Int32) -> Bool {
    var request = pollfd(fd: bufferevent_getfd(stream), events: Int16(events), revents: 0)
    return poll(&request, 1, 0) == 1 && request.revents & request.events != 0
  }

  /// Writes past libevent, unless that is in the middle of writing.
  @discardableResult
  private func sendAhead(_ bytes: [UInt8]) -> Bool {
    evbuffer_get_length(bufferevent_get_output(stream)) == 0
      && write(bufferevent_getfd(stream), bytes, bytes.count) > 0
  }

  /// With no bytes received, libevent has parsed some, and no connection may be freed under it.
  private func count(received: Int) {
    if held == 0 { heldSince = .now }
    guard received > 0 else {
      let more = overhead < Self.parsingOverhead.most ? Self.parsingOverhead.each : 0
      (held, overhead) = (held + more, overhead + more)
      return
    }
    held += received
    while Self.totalHeld > Self.memoryLimit {
      // Size times age spares both a small request and a large one that is arriving quickly.
      let now = ContinuousClock.now
      let cost = { (each: HTTPConnection) in (now - each.heldSince + .milliseconds(1)) * each.held }
      Self.open.values.max { cost($0) < cost($1) }?.refuseForMemory()
    }
  }

  private func refuseForMemory() {
    let reason = "unfinished requests hold over \(Self.memoryLimit / 1_000_000) MB; try again"
    let body = Refusal(503, reason).response.body
    let head = """
      HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\
      Content-Type: application/json\r\nContent-Length: \(body.count)\r\n\r\n
      """
    if pending == nil { sendAhead(Array(head.utf8) + body) }
    evhttp_connection_free(handle)
  }

  private func endTasks() {
    for task in pending.take()?.tasks ?? [] { task.cancel() }
  }

  private func forget() {
    // libevent frees a connection's request with it, unless it has parted the two after an error.
    if let request = pending?.request, evhttp_request_get_connection(request) == nil {
      evhttp_request_free(request)
    }
    endTasks()
    held = 0
    (Self.open[handle], Self.lastUsed) = (nil, nil)
  }
}
