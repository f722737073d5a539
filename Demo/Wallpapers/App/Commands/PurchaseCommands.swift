import CommandLineKit
import Foundation
import WallpaperPurchases

extension Command {
  static let plans: Command = .inShop(
    "plans", "List what is for sale, with its terms.", options: [.json]
  ) {
    shop, call in
    let listings = shop.account.listings
    guard !call.has("json") else {
      return try call.output.json(
        listings.map {
          [
            "id": $0.item.rawValue, "productId": $0.item.productId, "name": $0.name,
            "price": $0.price, "terms": $0.terms,
          ]
        })
    }
    let rows = listings.map { [$0.item.rawValue, $0.item.productId, $0.terms] }
    call.output.table(Table(header: ["ID", "PRODUCT", "TERMS"], rows: rows))
    call.say(Shop.disclaimer)
  }

  static let subscribe: Command = .inShop(
    "subscribe", "Start a plan, or change to the other.",
    operands: [.required("PLAN", "monthly or yearly")], options: [.yes]
  ) { shop, call in
    call.say(try await shop.buy(call.merchandise("PLAN", among: [.monthly, .yearly])).sentence)
  }

  static let buy: Command = .inShop(
    "buy", "Buy the lifetime unlock or a pack of credits.",
    operands: [.required("ITEM", "lifetime or credits")], options: [.yes]
  ) { shop, call in
    call.say(try await shop.buy(call.merchandise("ITEM", among: Merchandise.allCases)).sentence)
  }

  static let unlock: Command = .inShop(
    "unlock", "Spend a credit on a wallpaper.", operands: [.wallpaper]
  ) {
    shop, call in
    call.say(try await shop.unlock(shop.catalogLoader.load().wallpaper(call.operand("ID"))))
  }

  static let status: Command = .inShop(
    "status", "Show the plan, credits and store's date.", options: [.json]
  ) {
    shop, call in
    guard !call.has("json") else { return try call.output.json(StatusJSON(shop.account)) }
    for line in [shop.account.standing] + shop.account.details { call.say(line) }
  }

  static let cancel: Command = .inShop("cancel", "Stop the subscription from renewing.") {
    shop, call in
    call.say(try await shop.setRenewing(false))
  }

  static let resume: Command = .inShop("resume", "Let a cancelled subscription renew again.") {
    shop, call in
    call.say(try await shop.setRenewing(true))
  }

  static let restore: Command = .inShop("restore", "Ask the store for earlier purchases.") {
    shop, call in
    call.say(try await shop.restore())
  }

  static let redeem: Command = .inShop(
    "redeem", "Redeem a supporter code.", operands: [.required("CODE", "The code")],
    details: Shop.codeHint
  ) { shop, call in
    call.say(try await shop.redeem(call.operand("CODE")))
  }

  static let refund: Command = .inShop(
    "refund", "Ask the store for a refund.",
    operands: [.required("ITEM", "monthly, yearly, lifetime or credits")],
    details: "To grant it as the store: wallpapers simulate 'refund me pro.monthly'"
  ) { shop, call in
    call.say(
      try await shop.requestRefund(of: call.merchandise("ITEM", among: Merchandise.allCases)))
  }

  static let simulate: Command = .inShop(
    "simulate", "Act as the store: move time, fail the card, grant a refund.",
    operands: [
      .repeated("LINE", "A scenario line, or - for lines on standard input. You are \"me\"")
    ],
    examples: [
      "wallpapers simulate 'advance 1 month'", "wallpapers simulate 'fail-billing me'",
      "wallpapers simulate 'expect me has pro.monthly'",
    ]
  ) { shop, call in
    let words = call.operands("LINE")
    // Several operands are the words of one line, unless each is a whole line in quotes.
    let separator = words.allSatisfy { $0.contains(" ") } ? "\n" : " "
    let lines =
      try words == ["-"] ? Input("-", limit: 1_000_000).text() : words.joined(separator: separator)
    for line in try await shop.simulate(lines) { call.say(line) }
    call.say(shop.account.standing)
  }
}

private struct StatusJSON: Encodable {
  struct Plan: Encodable {
    let plan: String
    let phase: String
    let willRenew: Bool
    let periodEnd: Date
  }

  let now: Date
  let membership: String?
  let credits: Int
  let unlocked: [String]
  let subscription: Plan?
  let awaitingApproval: [String]
  let refundRequests: [String]

  init(_ account: Account) {
    now = account.storeState.now
    membership = account.membership?.rawValue
    credits = account.credits
    unlocked = account.unlocks.map(\.id).sorted()
    awaitingApproval = account.storeState.awaitingApproval
    refundRequests = account.storeState.refundRequests.map(\.productId)
    subscription = account.subscription.map {
      Plan(
        plan: $0.plan.rawValue, phase: $0.phase.rawValue, willRenew: $0.willRenew,
        periodEnd: $0.periodEnd)
    }
  }
}
