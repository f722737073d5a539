import Foundation

/// What the store tells a developer's server: an App Store Server Notification, version 2.
public struct ServerNotification: SignedPayload {
  /// What happened.
  public var notificationType: NotificationType
  /// The detail of what happened.
  public var subtype: NotificationSubtype?
  /// Stays the same when delivery is retried, so use it to drop duplicates.
  public var notificationUUID: String
  /// The version of the format.
  public var version: String = "2.0"
  /// When the store signed it.
  public var signedDate: Date?
  /// The purchase concerned. Most notifications carry this and none of the next three.
  public var data: Content?
  /// The outcome of extending every subscriber's renewal date.
  public var summary: Summary?
  /// The app download concerned.
  public var appData: AppData?
  /// The token of a purchase outside the store.
  public var externalPurchaseToken: ExternalPurchaseToken?

  /// Makes a notification that carries nothing yet.
  public init(
    notificationType: NotificationType, subtype: NotificationSubtype? = nil,
    notificationUUID: String, signedDate: Date?
  ) {
    self.notificationType = notificationType
    self.subtype = subtype
    self.notificationUUID = notificationUUID
    self.signedDate = signedDate
  }

  /// Always ``PayloadKind/notification``.
  public static var kind: PayloadKind { .notification }

  /// Whose payload this says it is.
  public var origin: PayloadOrigin {
    PayloadOrigin(
      subject: notificationUUID,
      bundleId: data?.bundleId ?? summary?.bundleId ?? appData?.bundleId
        ?? externalPurchaseToken?.bundleId,
      environment: data?.environment ?? summary?.environment ?? appData?.environment
        ?? externalPurchaseToken?.environment, signedDate: signedDate)
  }
}

extension ServerNotification: WireRecord {
  static let fields: [WireField<Self>] = [
    WireField("notificationType", \.notificationType),
    WireField("subtype", \.subtype),
    WireField("notificationUUID", \.notificationUUID),
    WireField("version", \.version),
    WireField("signedDate", \.signedDate),
    WireField("data", \.data),
    WireField("summary", \.summary),
    WireField("appData", \.appData),
    WireField("externalPurchaseToken", \.externalPurchaseToken),
  ]

  init(_ object: WireObject) throws {
    try self.init(
      notificationType: object.read("notificationType"), subtype: object.read("subtype"),
      notificationUUID: object.read("notificationUUID"), signedDate: object.read("signedDate"))
    try object.fill(&self)
  }

  /// Reads the store's JSON, skipping keys it does not know.
  public init(from decoder: any Decoder) throws { try self.init(WireObject(decoder)) }

  /// Writes the store's JSON, leaving out absent fields.
  public func encode(to encoder: any Encoder) throws { try writeFields(to: encoder) }
}
