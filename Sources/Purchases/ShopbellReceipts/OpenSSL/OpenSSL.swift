internal import COpenSSL
import Foundation

/// The calling conventions that libcrypto's functions share.
///
/// Its error queue is per thread and outlives a call, so every path that can fail empties it.
/// Otherwise other code in the process would find our errors there.
enum OpenSSL {
  static func require(_ status: Int32, _ work: String) throws(SigningFailure) {
    guard status > 0 else { throw failure(work) }
  }

  static func require<Pointer>(_ made: Pointer?, _ work: String) throws(SigningFailure) -> Pointer {
    guard let made else { throw failure(work) }
    return made
  }

  private static func failure(_ work: String) -> SigningFailure {
    defer { ERR_clear_error() }
    let cause = ERR_reason_error_string(ERR_peek_last_error()).map { ": \(String(cString: $0))" }
    return SigningFailure(.openSSL, "OpenSSL could not \(work)\(cause ?? "")")
  }

  /// Runs an `i2d` function. It gives no bytes only when memory has run out.
  static func encode(_ i2d: (UnsafeMutablePointer<UnsafeMutablePointer<UInt8>?>) -> Int32) -> Data {
    var buffer: UnsafeMutablePointer<UInt8>?
    let count = i2d(&buffer)
    defer { CRYPTO_free(buffer, #fileID, #line) }
    guard let buffer, count > 0 else { return Data() }
    return Data(bytes: buffer, count: Int(count))
  }

  /// Runs a `d2i` function, and refuses the trailing bytes that those ignore.
  static func decode(
    _ der: Data, free: (OpaquePointer?) -> Void,
    _ d2i: (UnsafeMutablePointer<UnsafePointer<UInt8>?>, Int) -> OpaquePointer?
  ) -> OpaquePointer? {
    defer { ERR_clear_error() }
    return [UInt8](der).withUnsafeBufferPointer { bytes in
      guard let start = bytes.baseAddress, !bytes.isEmpty else { return nil }
      var cursor: UnsafePointer<UInt8>? = start
      let object = d2i(&cursor, bytes.count)
      if cursor == start + bytes.count { return object }
      free(object)
      return nil
    }
  }

  /// Lends certificates to C as a `STACK_OF(X509)`.
  static func withStack<Result>(
    of certificates: [Certificate], _ body: (OpaquePointer?) -> Result
  ) -> Result {
    let stack = OPENSSL_sk_new_null()
    defer { OPENSSL_sk_free(stack) }
    for certificate in certificates { OPENSSL_sk_push(stack, UnsafeRawPointer(certificate.x509)) }
    return withExtendedLifetime(certificates) { body(stack) }
  }
}

/// Stops OpenSSL from freeing its tables at `exit`, which would crash any thread still using them.
///
/// The first call into OpenSSL settles this, and may come from other code, such as `URLSession`.
/// So this runs when the program is loaded.
#if objectFormat(MachO)
  @section("__DATA,__mod_init_func")
#else
  @section(".init_array")
#endif
@used private let keepOpenSSLThroughExit: @convention(c) () -> Void = {
  OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil)
}
