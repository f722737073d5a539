internal import COpenSSL
import Foundation

/// A hash function, looked up once because OpenSSL's search costs more than a short hash.
struct Digest: @unchecked Sendable {
  static let sha1: Digest = Digest("SHA-1")
  static let sha256: Digest = Digest("SHA-256")
  static let sha384: Digest = Digest("SHA-384")

  let name: String
  let method: OpaquePointer?

  private init(_ name: String) {
    self.name = name
    method = EVP_MD_fetch(nil, name, nil)
  }

  /// Nil where the system's policy has removed the function.
  func hash(_ bytes: some ContiguousBytes) -> [UInt8]? {
    guard let method else { return nil }
    var hash = [UInt8](repeating: 0, count: Int(EVP_MD_get_size(method)))
    let status = bytes.withUnsafeBytes {
      EVP_Digest($0.baseAddress, $0.count, &hash, nil, method, nil)
    }
    return status == 1 ? hash : nil
  }
}
