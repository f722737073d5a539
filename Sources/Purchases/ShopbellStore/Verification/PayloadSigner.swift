import Foundation

/// Signs what a simulated store issues.
public protocol PayloadSigner: Sendable {
  /// Signs a payload's JSON, and returns the compact JWS.
  func sign(json: Data) -> String

  /// Signs an app receipt, and returns its PKCS #7 container.
  ///
  /// - Parameters:
  ///   - receipt: The contents.
  ///   - deviceId: The raw id of the device to tie the receipt to, if any.
  func sign(_ receipt: AppReceipt, deviceId: Data?) throws -> Data
}
