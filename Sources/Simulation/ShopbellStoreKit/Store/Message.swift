import ShopbellStore

/// Something that the store wants to tell the customer, when the app finds the moment right.
public struct Message: Hashable, Sendable {
  /// A sequence of messages.
  public typealias Messages = StoreSequence<Message>

  /// What a message is about.
  public struct Reason: RawRepresentable, Hashable, Sendable {
    /// The store's own value.
    public let rawValue: Int

    /// Wraps the store's own value.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Anything else. The simulator sends none.
    public static let generic: Self = Self(rawValue: 0)
    /// A higher price needs the customer's consent.
    public static let priceIncreaseConsent: Self = Self(rawValue: 1)
    /// The card failed at a renewal.
    public static let billingIssue: Self = Self(rawValue: 2)
    /// A lapsed subscriber may have an offer.
    public static let winBackOffer: Self = Self(rawValue: 3)
  }

  private let cause: MessageCause
  private let origin: Origin

  /// What it is about.
  public var reason: Reason { cause.reason }

  /// The messages that wait, and then each new one. There is one for each failed renewal,
  /// pending price rise and win-back offer.
  public static var messages: Messages {
    let client = try? StoreKitScope.client(for: "Message.messages")
    // No update tells of a cause that arose before this launch, or by time alone.
    if let all = try? client?.ask({ try $0.subscriptions() }) { client?.updates?.postMessages(all) }
    return StoreSequence("Message.messages", of: MessageCause.self) { cause, client in
      guard client.updates?.messageCauses.holds(cause) == true else { return nil }
      return Message(cause: cause, origin: Origin(client: client))
    }
  }

  /// Shows the message. The customer's answer is an action of the test, such as `fixBilling`.
  @MainActor public func display(in scene: AnyObject) throws {
    try origin.client.startShowing(cause.sheet)
  }
}
