import Foundation
import ShopbellStore

/// A chain that has passed every check that does not depend on the payload.
struct TrustedChain: Sendable {
  /// From the signer to the root.
  let certificates: [Certificate]
  let key: Key
  private let validities: [Range<Date>]

  init(_ certificates: [Certificate]) throws(VerificationFailure) {
    guard let key = certificates.first?.publicKey else {
      throw VerificationFailure(.invalidChain, "the signer's public key cannot be read")
    }
    self.certificates = certificates
    self.key = key
    validities = certificates.map(\.validity)
  }

  var isXcode: Bool { certificates.count == 1 }

  func record(in trace: VerificationTrace?) {
    guard let trace else { return }
    trace.passed(.chain, certificates.map(\.subject).joined(separator: " < "))
    if isXcode {
      trace.skipped(.markers, "Xcode's certificate has none, and matches the one you trust")
    } else {
      trace.passed(.markers, "the signer and the intermediate are meant for store data")
    }
  }

  /// Checks that the chain may speak for a payload of this date and environment.
  func checkAuthority(
    on date: Date, note: String = "", in environment: StoreEnvironment?, trace: VerificationTrace?
  ) throws(VerificationFailure) {
    // Anyone with Xcode has its key.
    guard !isXcode || environment == .xcode else {
      throw VerificationFailure(
        .invalidChain, "a single certificate, like Xcode's, can vouch only for Xcode's environment")
    }
    for (certificate, validity) in zip(certificates, validities) where !validity.contains(date) {
      throw VerificationFailure(
        .certificateOutOfDate,
        "the certificate \(VerificationFailure.quote(certificate.subject)) is valid from "
          + "\(validity.lowerBound.iso8601Text) to \(validity.upperBound.iso8601Text), "
          + "not on \(date.iso8601Text)\(note)"
      )
    }
    trace?.passed(.dates, "every certificate is valid on \(date.iso8601Text)\(note)")
  }
}
