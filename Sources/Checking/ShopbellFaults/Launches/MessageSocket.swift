#if os(Linux)
  import Foundation

  /// One end of a connection that carries a JSON value on each line.
  package final class MessageSocket {
    package static let sizeLimit: Int = 32 << 20

    package let descriptor: Int32
    private let encoder = JSONEncoder()
    private let decoder = JSONDecoder()
    private var chunk = [UInt8](repeating: 0, count: 1 << 16)

    package init(descriptor: Int32) {
      self.descriptor = descriptor
      encoder.outputFormatting = .withoutEscapingSlashes
    }

    package func send(_ message: some Encodable) throws {
      var rest = try encoder.encode(message) + [UInt8(ascii: "\n")]
      while !rest.isEmpty {
        let count = rest.withUnsafeBytes {
          Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL))
        }
        guard count >= 0 || errno == EINTR else { throw POSIXError(.EPIPE) }
        rest = rest.dropFirst(max(count, 0))
      }
    }

    /// The two ends take turns, so a line is all that there is to read.
    ///
    /// - Parameter isReadable: Waits for more bytes, and answers false if none will come.
    /// - Returns: Nil if the other end has gone.
    package func receive<Message: Decodable>(
      _ type: Message.Type, isReadable: () throws -> Bool = { true }
    ) throws -> Message? {
      var line = Data()
      while line.last != UInt8(ascii: "\n") {
        guard line.count < Self.sizeLimit else { throw POSIXError(.EMSGSIZE) }
        guard try isReadable() else { return nil }
        let count = recv(descriptor, &chunk, chunk.count, 0)
        guard count > 0 || (count < 0 && errno == EINTR) else { return nil }
        line.append(chunk, count: max(count, 0))
      }
      return try decoder.decode(type, from: line)
    }

    /// Drops what a launch was in the middle of saying when it died.
    package func discardUnread() {
      while recv(descriptor, &chunk, chunk.count, Int32(MSG_DONTWAIT)) > 0 {}
    }
  }
#endif
