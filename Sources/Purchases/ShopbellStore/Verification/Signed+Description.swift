extension Signed: CustomStringConvertible, CustomReflectable {
  /// The kind of payload and its id, such as `Signed(transaction "7")`. Nothing gets signed for it.
  public var description: String { "Signed(\(label))" }

  /// Shows the payload.
  public var customMirror: Mirror {
    Mirror(self, children: ["unverifiedPayload": unverifiedPayload])
  }

  fileprivate var label: String {
    "\(Payload.kind) \(VerificationFailure.quote(unverifiedPayload.origin.subject))"
  }
}

extension Verified: CustomStringConvertible {
  /// The kind of payload and its id, such as `Verified(transaction "7")`.
  public var description: String { "Verified(\(signed.label))" }
}
