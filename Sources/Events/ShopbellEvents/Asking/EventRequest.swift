/// An event that asks for a reply, from a part of the app that the asker need not know.
///
/// ```swift
/// struct PriceOf: EventRequest {
///   typealias Reply = Int
///   let product: String
/// }
///
/// let token = center.answer(PriceOf.self) { request in try await lookUp(request.product) }
/// let price = try await center.ask(PriceOf(product: "coins"), timeout: .seconds(2))
/// ```
///
/// Observers of its type hear it as they would any event.
public protocol EventRequest: Event {
  /// The type of the reply.
  associatedtype Reply: Sendable
}

/// A request got no reply.
public struct EventRequestError: Error, Hashable, CustomStringConvertible {
  /// Why there was no reply. More codes may be added.
  public struct Code: RawRepresentable, Hashable, Sendable {
    /// The code's stable name.
    public let rawValue: String

    /// Makes a code from its name.
    public init(rawValue: String) { self.rawValue = rawValue }

    /// Nobody answers requests of this type.
    public static let noAnswerer: Code = Code(rawValue: "no-answerer")
    /// The answerer took too long.
    public static let timedOut: Code = Code(rawValue: "timed-out")
  }

  /// The cause, for programs.
  public let code: Code
  /// The cause, in a sentence that names the request's type.
  public let description: String
}
