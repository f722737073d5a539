import StandInFoundation

/// A kind of device.
public enum UIUserInterfaceIdiom: Sendable {
  case unspecified, phone, pad, tv, carPlay, mac, vision
}

/// An iPhone.
@preconcurrency @MainActor
public final class UIDevice: NSObject {
  public static let current: UIDevice = UIDevice()

  public let name: String = "iPhone"
  public let model: String = "iPhone"
  public let systemName: String = "iOS"
  public let systemVersion: String = "26.0"
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .phone

  /// Made at its first use and kept with the app's files, so that a reinstall changes it.
  public var identifierForVendor: UUID? {
    let file = PropertyListFile.inHome("Library/Device.plist")
    if file.contents["vendor"] == nil { try? file.update { $0["vendor"] = UUID().uuidString } }
    return (file.contents["vendor"] as? String).flatMap(UUID.init)
  }
}
