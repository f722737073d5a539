internal import COpenSSL
import Foundation
import ShopbellReceipts
import ShopbellStore
import Testing

/// Other threads run on while a process exits. Exit handlers run last to first, so one that is
/// registered before OpenSSL is first used stands for the latest of those threads.
struct ExitTests {
  @Test func verifyingWorksWhileTheProcessExits() async {
    await #expect(processExitsWith: .success) {
      atexit { signAndVerify() }
      signAndVerify()
    }
  }

  /// On Linux, `URLSession` uses the same OpenSSL.
  @Test func itAlsoWorksWhenOtherCodeUsedOpenSSLFirst() async {
    await #expect(processExitsWith: .success) {
      atexit { signAndVerify() }
      EVP_MD_free(EVP_MD_fetch(nil, "SHA-256", nil))
      signAndVerify()
    }
  }
}

/// Ends the process by itself on a refusal, because no test is listening during an exit.
private func signAndVerify() {
  if makeVerifier().refusal(of: Signed(transaction(), signer: signer).jws) != nil { _exit(1) }
}
