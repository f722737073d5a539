import Foundation
import ShopbellStore

/// Signs with a chain of its own, but shows another's root at the end of it.
///
/// It passes a verifier that compares the last certificate with its root and looks no further.
package struct ImpostorSigner: Sendable {
  private let writer: JWSWriter

  package init(showingRoot root: Data) throws {
    let chain = try SigningChain()
    let header = JWSHeader(certificates: chain.certificates.dropLast().map(\.der) + [root])
    writer = JWSWriter(header: header, key: chain.signer.key)
  }

  package func sign(json: Data) throws -> String { try writer.sign(json) }
}
