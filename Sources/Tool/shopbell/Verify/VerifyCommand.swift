import CommandLineKit
import Foundation
import InspectionKit
import ShopbellReceipts
import ShopbellStore

enum VerifyCommand {
  static let command: Command = Command(
    name: "verify", summary: "Check an app receipt or a signed transaction, and show what it says.",
    operands: [.required("FILE", "An app receipt or a JWS, or - for standard input")],
    options: [
      .value("bundle-id", "ID", "Require this app"),
      .value("environment", "NAME", "Require Production, Sandbox or Xcode", repeatable: true),
      .value("app-version", "VERSION", "Require this version in an app receipt"),
      .value("device-id", "HEX", "Require this device: a UUID, or a Mac's MAC address"),
      .value("root", "CERT", "Also trust this certificate, in DER or PEM", repeatable: true),
      .flag("xcode", "Also trust the certificate of Xcode's app receipts"),
      .flag("json", "Print JSON"),
    ],
    examples: [
      "shopbell verify receipt.b64 --bundle-id com.example.app --environment Production",
      "shopbell verify transaction.jws --root root.der --json",
    ],
    details: """
      FILE may be binary, base64 (wrapped or not), PEM or a JWS, in UTF-8 or UTF-16,
      with or without quotes. It may be a JSON body with receipt-data, signedPayload,
      signedTransactionInfo, signedRenewalInfo, signedAppTransactionInfo,
      latest_receipt or unified_receipt, or one such member cut from JSON or a form.

      Apple's roots are always trusted. The checks are offline, so they cannot see a
      revoked certificate or a later refund. A check that lacks its option is skipped,
      and a field that the payload lacks is noted. The exit status is 0 if FILE is
      valid, 1 if it is not, and 2 if it cannot be read or is over 16 MB.

      Keys of --json:
        valid    true or false
        kind     appReceipt, transaction, renewalInfo, appTransaction, notification
                 or unknown
        checks   Each check's name, result (passed, failed or skipped) and detail
        payload  If valid: a JWS's own JSON with all its keys, or a receipt's fields.
                 Dates are Unix milliseconds. A receipt's environment has Apple's
                 spelling, such as ProductionSandbox
        nested   If valid: the payloads inside a notification
        code     If not valid: one of the library's codes; or base64-twice,
                 plus-became-space or percent-encoded for data that was mangled on its
                 way; or transaction-receipt for a receipt from before iOS 7
        reason   If not valid: the cause, for people
      """
  ) { call in
    let inspector = try Inspector(call)
    let inspection = inspector.inspect(try read(call.operand("FILE")))
    if call.has("json") {
      try call.output.json(JSONVerdict(inspection))
    } else {
      for line in VerifyReport(inspection).lines { call.output.line(line) }
    }
    return inspection.failure == nil ? .done : .no
  }
}

/// Binary files as they are, and text as UTF-8 however it was saved.
private func read(_ path: String) throws -> Data {
  let data = try Input(path, limit: InputLimits.bytes).data
  // Only UTF-16 and UTF-32 start with one of these bytes, and UTF-8 needs no decoding.
  guard !data.looksLikeDER, data.prefix(2).contains(where: { $0 == 0 || $0 >= 0xFE }) else {
    return data
  }
  return String(decodingTextFile: data).map { Data($0.utf8) } ?? data
}

extension Inspector {
  fileprivate init(_ call: Invocation) throws {
    let paths = call.values("root")
    guard (paths + [call.operand("FILE")]).count(where: { $0 == "-" }) <= 1 else {
      throw UsageError("standard input can be read only once")
    }
    let roots = TrustedRoots(adding: try paths.map(read), trustsXcodeReceipts: call.has("xcode"))
    if let index = roots.unreadable.first {
      throw CommandError("\(paths[index].terminalSafe): is not a certificate in DER or PEM")
    }
    let environments = Set(try call.values("environment").map(environment(named:)))
    let expected = ExpectedOrigin(
      bundleId: call.value("bundle-id"), environments: environments.isEmpty ? nil : environments)
    self.init(
      verifier: StoreVerifier(expecting: expected, roots: roots),
      version: call.value("app-version"),
      deviceId: try call.value(
        "device-id", expecting: "hex digits, such as a UUID or a MAC address", bytes(fromHex:)))
  }
}

private func environment(named name: String) throws -> StoreEnvironment {
  let known = ["Production", "Sandbox", "ProductionSandbox", "Xcode", "LocalTesting"]
  guard let match = known.first(where: { $0.lowercased() == name.lowercased() }) else {
    throw UsageError(unknown: "environment", name, known: known)
  }
  return StoreEnvironment(receiptType: match)
}

private func bytes(fromHex text: String) -> Data? {
  let characters = text.filter { !"-: ".contains($0) }
  let digits = characters.compactMap(\.hexDigitValue)
  guard !digits.isEmpty, digits.count == characters.count, digits.count.isMultiple(of: 2) else {
    return nil
  }
  return Data(
    stride(from: 0, to: digits.count, by: 2).map { UInt8(digits[$0] * 16 + digits[$0 + 1]) })
}
