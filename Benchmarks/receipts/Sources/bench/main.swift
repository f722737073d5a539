import BenchmarkSupport
import Foundation
import ShopbellReceipts
import ShopbellStore

typealias Batch = () throws -> Double

/// A batch that gives the microseconds of one call.
func batch(of count: Int, _ work: @escaping () throws -> some Any) -> Batch {
  { try Stopwatch.thread.timeEach(of: count) { _ in keep(try work()) } / 1000 }
}

guard CommandLine.arguments.count == 3 else {
  print("Run this with Scripts/bench receipts.")
  exit(2)
}

let samples = Samples(signer: try StoreSigner())
let bare = BareP256()

var signatures = ResultTable(
  "Verifying and decoding a signed transaction, and signing one", peer: "Bare P-256")
var library = ResultTable(
  "Verifying and decoding a signed transaction, online checks off", peer: "Apple's Python")
for sample in try samples.transactions() {
  let (verifier, jws) = (sample.makeVerifier(), sample.jws)
  let cached = batch(of: 100) { try verifier.verify(TransactionInfo.self, jws: jws) }
  let uncached = batch(of: 3) { try sample.makeVerifier().verify(TransactionInfo.self, jws: jws) }
  let times = try fastest(rounds: 60, of: [cached, batch(of: 100, bare.verify), uncached])
  signatures.add(
    "Chain cached (\(sample.name))", ours: times[0], peer: times[1], unit: "µs",
    target: .atMostTimes(1.5))
  signatures.add("The same, first call of a new verifier", ours: times[2], unit: "µs")

  let root = sample.root.base64EncodedString()
  let beside = try fastest(
    rounds: 5,
    of: [
      { try fastest(of: [cached])[0] },
      { (Double(try python("time", root, jws, sample.bundleId)) ?? .nan) / 1000 },
      { try fastest(of: [uncached])[0] },
    ])
  library.add(
    "Chain cached (\(sample.name))", ours: beside[0], peer: beside[1], unit: "µs",
    target: .timesFaster(40))
  library.add(
    "The same, first call of a new verifier", ours: beside[2], peer: beside[1], unit: "µs")
}

let transaction = Samples.transaction()
let json = try JSONEncoder().encode(transaction)
let signing = try fastest(
  rounds: 60,
  of: [
    batch(of: 100) { samples.signer.sign(json: json) },
    batch(of: 100) { Signed(transaction, signer: samples.signer).jws }, batch(of: 100, bare.sign),
  ])
signatures.add("Sign JSON", ours: signing[0], peer: signing[2], unit: "µs")
signatures.add("Encode and sign", ours: signing[1], peer: signing[2], unit: "µs")

var receipts = ResultTable("Verifying and decoding an app receipt of 6 KB", peer: "Plain OpenSSL")
for sample in try samples.receiptsOf6KB() {
  let verifier = sample.makeVerifier()
  let date = try verifier.verify(receipt: sample.data).creationDate
  let plain = PlainReceiptCheck(receipt: sample.data, root: sample.root, date: date)
  let times = try fastest(
    rounds: 60,
    of: [
      batch(of: 100) { try verifier.verify(receipt: sample.data) }, batch(of: 10, plain.run),
      batch(of: 5) { try sample.makeVerifier().verify(receipt: sample.data) },
    ])
  receipts.add(
    "Chain cached (\(sample.name))", ours: times[0], peer: times[1], unit: "µs",
    target: .timesFaster(8))
  receipts.add("The same, first call of a new verifier", ours: times[2], peer: times[1], unit: "µs")
}

var growth = ResultTable("Large app receipts", peer: "With 200")
let (small, large) = (try samples.receipt(purchases: 200), try samples.receipt(purchases: 2000))
let verifier = small.makeVerifier()
let sizes = try fastest(
  rounds: 40,
  of: [
    batch(of: 1) { try verifier.verify(receipt: large.data) },
    batch(of: 10) { try verifier.verify(receipt: small.data) },
  ])
growth.add(
  "Verify and decode 2,000 purchases", ours: sizes[0], peer: sizes[1], unit: "µs",
  target: .atMostTimes(12))

print("Processor time of one thread; the least of many batches, taken in turn.")
print("Apple's Python and plain OpenSSL check the chain at every call, as our first call does.\n")
for table in [signatures, library, receipts, growth] { print(table) }
