import CommandLineKit
import Foundation
import ShopbellSimulator
import ShopbellStore
import WallpaperArt
import WallpaperPurchases

extension Command {
  static let tour: Command = Command(
    name: "tour", summary: "Watch one purchase from paywall to lapse, in a store of its own.",
    options: [
      .value("out", "DIR", "Where the picture goes (default: pictures in the data folder)"), .size,
    ]
  ) { call in
    let out =
      call.value("out").map { URL(filePath: $0) } ?? DataFolder(path: call.value("data")).pictures
    _ = try call.chosenSize()
    try out.createFolder()
    let scratch = FileManager.default.temporaryDirectory.appending(path: "wallpapers-\(UUID())")
    defer { try? FileManager.default.removeItem(at: scratch) }
    return try await call.withShop(in: DataFolder(path: scratch.path)) { shop in
      try await Tour(shop: shop, call: call, folder: out.absoluteURL).run()
    }
  }
}

/// The main job, narrated. Each line is made from what the step returned, and a step that ends
/// otherwise than it should stops the tour.
@MainActor
private final class Tour: PaymentPresenter {
  private let shop: Shop
  private let call: Invocation
  private let folder: URL
  private var steps: Int = 0

  init(shop: Shop, call: Invocation, folder: URL) {
    self.shop = shop
    self.call = call
    self.folder = folder
  }

  func run() async throws {
    shop.checkout.presenter.value = self
    call.say(Shop.disclaimer)
    let wallpaper = try await browse()

    step("Meet the paywall")
    try await showLock(on: wallpaper)
    for listing in shop.account.listings { tell("\(listing.name): \(listing.terms)") }

    step("Subscribe")
    let (transaction, sentence) = try await shop.buy(.monthly)
    tell(sentence)

    step("Verify the signature")
    let verified = try shop.store.verifier.verify(transaction.signed)
    tell(
      "Transaction \(verified.transactionId) is a JWS of \(verified.signed.jws.utf8.count) bytes.")
    tell("Verified: its certificate chain, its signature, the bundle id \(verified.bundleId ?? "")")
    tell("and the environment \(verified.environment?.rawValue ?? "").")

    step("Save the wallpaper")
    let file = try await shop.save(
      wallpaper, wallpaper.variants[0], size: call.chosenSize(), to: .folder(folder))
    tell("Saved \(file.path) (\(try PNG.decode(Data(contentsOf: file)).size))")

    step("Tamper with the transaction")
    try tamper(with: verified)

    step("Let the subscription lapse")
    tell(try await shop.setRenewing(false))
    let end = shop.account.subscription?.periodEnd ?? shop.account.storeState.now
    for line in try await shop.perform(.advance(to: end)) { tell(line) }
    tell("It is now \(shop.account.storeState.now.dayText). \(shop.account.subscriptionText)")

    step("Meet the lock again")
    try await showLock(on: wallpaper)
    call.say("")
    call.say("Now browse for yourself: run this program in a terminal with no arguments.")
  }

  func confirm(_ prompt: PaymentPrompt) -> Bool {
    tell("The payment sheet offers \(prompt.name), and the tour agrees. \(prompt.today)")
    return true
  }

  private func browse() async throws -> Wallpaper {
    step("Browse")
    let catalog = try await shop.catalogLoader.load()
    let locked = catalog.wallpapers.filter(shop.isLocked)
    let first = catalog.wallpapers.prefix(4)
    try await call.preview(first.map { $0.variants[0].picture }, height: 7)
    tell(
      "\(counted(catalog.wallpapers.count, "wallpaper")) in "
        + "\(counted(catalog.collections.count, "collection")), and \(locked.count) are locked.")
    for wallpaper in first { tell(shop.describe(wallpaper)) }
    guard let wallpaper = locked.first else { throw Refusal("the tour needs a locked wallpaper") }
    return wallpaper
  }

  private func showLock(on wallpaper: Wallpaper) async throws {
    do {
      _ = try await shop.png(of: wallpaper, wallpaper.variants[0], size: nil)
    } catch let refusal as Refusal {
      return tell("Saving is refused: \(refusal)")
    }
    throw Refusal("\(wallpaper.title) should be locked, and is not")
  }

  /// Puts a later expiry date between the genuine header and the genuine signature.
  private func tamper(with genuine: Verified<TransactionInfo>) throws {
    var payload = genuine.payload
    payload.expiresDate = BillingPeriod.years(100).end(from: payload.purchaseDate)
    var parts = genuine.signed.jws.components(separatedBy: ".")
    parts[1] = Signed(payload, signer: nil).jws.components(separatedBy: ".")[1]
    let forged = try Signed<TransactionInfo>(jws: parts.joined(separator: "."))
    tell("The expiry date is edited to \(forged.unverifiedPayload.expiresDate?.dayText ?? "").")
    do {
      _ = try shop.store.verifier.verify(forged)
    } catch {
      return tell("The tampered transaction is refused: \(error)")
    }
    throw Refusal("a tampered transaction was accepted")
  }

  private func step(_ title: String) {
    steps += 1
    call.say("")
    call.say("\(steps). \(title)")
  }

  private func tell(_ sentence: String) {
    call.say("   " + sentence)
    call.output.flush()
  }
}
