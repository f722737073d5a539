import Foundation

/// Something that happens to the app, or that its user does, and that the store has no verb for.
enum AppStep: Hashable {
  case buy(String)
  case restore
  case signIn(AppUser)
  case quit
  case launch
  case reinstall
  case crash(CrashPoint, count: Int)
  case failStorage
  case fixStorage
  case duplicate
  case holdDeliveries
  case deliverNewestFirst

  private static let plain: KeyValuePairs<String, AppStep> = [
    "restore": .restore, "quit": .quit, "launch": .launch, "reinstall": .reinstall,
    "fail-storage": .failStorage, "fix-storage": .fixStorage, "duplicate": .duplicate,
    "hold-deliveries": .holdDeliveries, "deliver-newest-first": .deliverNewestFirst,
  ]

  static var usage: String {
    let points = CrashPoint.allCases.map(\.rawValue).joined(separator: "|")
    return (["buy PRODUCT", "sign-in 1|2", "crash \(points) [N]"] + plain.map(\.key))
      .joined(separator: ", ")
  }

  /// Whether neither the app nor the store notices the step yet, so that there is nothing to check.
  var onlySetsHazard: Bool {
    switch self {
    case .crash, .failStorage, .fixStorage, .holdDeliveries: true
    default: false
    }
  }

  var text: String {
    switch self {
    case .buy(let id): "buy \(id)"
    case .signIn(let user): "sign-in \(user.rawValue)"
    case .crash(let point, let count): "crash \(point.rawValue)\(count == 1 ? "" : " \(count)")"
    default: Self.plain.first { $0.value == self }?.key ?? ""
    }
  }

  init?(text: Substring) {
    let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    switch (words.first?.lowercased(), words.count) {
    case ("buy", 2...):
      self = .buy(
        text.trimmingCharacters(in: .whitespaces).dropFirst(3).trimmingCharacters(in: .whitespaces))
    case ("sign-in", 2):
      guard let user = UInt8(words[1]).flatMap(AppUser.init) else { return nil }
      self = .signIn(user)
    case ("crash", 2...3):
      guard let point = CrashPoint(rawValue: words[1].lowercased()),
        let count = words.count == 2 ? 1 : Int(words[2]), count > 0
      else { return nil }
      self = .crash(point, count: count)
    case (let verb, 1):
      guard let step = Self.plain.first(where: { $0.key == verb }) else { return nil }
      self = step.value
    default: return nil
    }
  }
}

/// One of the two people who sign in to the app.
enum AppUser: UInt8, CaseIterable {
  case first = 1
  case second = 2

  var id: UUID { UUID(uuid: (0, 0, 0, 0, 0, 0, 0x40, 0, 0x80, 0, 0, 0, 0, 0, 0, rawValue)) }
  var other: AppUser { self == .first ? .second : .first }
}
