// The compiler cannot lay out a subclass of Bundle without it.
internal import CoreFoundation
import Foundation

/// The class that `Bundle.main` is given, so that `appStoreReceiptURL` names the caller's receipt.
///
/// An extension would not do. In a file that imports only Foundation it loses to Foundation's own
/// property, which is nil on Linux, and in a file that imports both modules it is ambiguous.
///
/// It must have no stored property, because it takes over an object that exists already.
final class MainBundle: Bundle, @unchecked Sendable {
  /// Reading this changes the class of `Bundle.main`, once.
  static let installation: Void = {
    #if canImport(ObjectiveC)
      object_setClass(Bundle.main, MainBundle.self)
    #else
      // What `object_setClass` does: an object's first word is its class.
      Unmanaged.passUnretained(Bundle.main).toOpaque()
        .storeBytes(of: MainBundle.self, as: AnyClass.self)
    #endif
  }()

  override var appStoreReceiptURL: URL? {
    try? StoreKit1Launch.ofCaller("Bundle.appStoreReceiptURL").usingReceipt { try $0.open() }
  }
}
