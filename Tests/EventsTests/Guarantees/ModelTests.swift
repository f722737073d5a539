import RandomKit
import ShopbellEvents
import Testing

/// Runs random programs, whose handlers also post, observe and cancel, on a center and on a model
/// that is too plain to be wrong.
@Suite struct ModelTests {
  @Test(arguments: 0..<8 as Range<UInt64>)
  func theCenterAgreesWithTheModel(batch: UInt64) {
    for seed in batch * 25..<(batch + 1) * 25 {
      let (real, model) = (Program(seed, on: RealBus()), Program(seed, on: ModelBus()))
      #expect(real.run() == model.run(), "seed \(seed)")
    }
  }
}

private struct Message {
  let type: Int
  let sender: Int?
  let value: Int
}

private struct Wish {
  /// `nil` for all events.
  let type: Int?
  let sender: Int?
  let priority: Int
  let once: Bool
}

private protocol Bus {
  func observe(_ wish: Wish, _ handler: @escaping @Sendable (Int) -> Void) -> () -> Void
  func post(_ message: Message)
}

/// Used from one thread only.
private final class Program: @unchecked Sendable {
  private let bus: any Bus
  private var random: SplitMix64
  private var cancellations: [() -> Void] = []
  private var calls: [[Int]] = []
  private var stepCount = 0

  init(_ seed: UInt64, on bus: any Bus) {
    self.bus = bus
    random = SplitMix64(seed: seed)
  }

  func run() -> [[Int]] {
    while stepCount < 150 { step() }
    cancellations = []
    return calls
  }

  private func pick(_ count: Int) -> Int { .random(in: 0..<count, using: &random) }

  private func step() {
    stepCount += 1
    let sender = [nil, 0, 1][pick(3)]
    switch pick(5) {
    case 0, 1:
      let number = cancellations.count
      let wish = Wish(
        type: [nil, 0, 0, 1][pick(4)], sender: sender, priority: pick(3) - 1, once: pick(5) == 0)
      let cancel = bus.observe(wish) { [unowned self] value in
        calls.append([number, value])
        while stepCount < 150, pick(6) == 0 { step() }
      }
      cancellations.append(cancel)
    case 2: cancellations.randomElement(using: &random)?()
    default: bus.post(Message(type: pick(2), sender: sender, value: stepCount))
    }
  }
}

private struct RealBus: Bus {
  let center = EventCenter()
  let shops = [Shop(), Shop()]

  func observe(_ wish: Wish, _ handler: @escaping @Sendable (Int) -> Void) -> () -> Void {
    let (shop, priority, once) = (wish.sender.map { shops[$0] }, wish.priority, wish.once)
    let token =
      switch wish.type {
      case 0:
        center.observe(Ping.self, from: shop, priority: priority, once: once) { handler($0.value) }
      case 1:
        center.observe(Pong.self, from: shop, priority: priority, once: once) { handler($0.value) }
      default:
        center.observeAll(from: shop, priority: priority, once: once) {
          handler(($0 as? Ping)?.value ?? ($0 as! Pong).value)
        }
      }
    return token.cancel
  }

  func post(_ message: Message) {
    let event: any Event =
      message.type == 0 ? Ping(value: message.value) : Pong(value: message.value)
    center.post(event, from: message.sender.map { shops[$0] })
  }
}

private final class ModelBus: Bus {
  private var observers: [(wish: Wish, handler: (Int) -> Void)] = []
  private var cancelled: Set<Int> = []
  private var queue: [Message] = []

  func observe(_ wish: Wish, _ handler: @escaping @Sendable (Int) -> Void) -> () -> Void {
    observers.append((wish, handler))
    return { [index = observers.count - 1] in self.cancelled.insert(index) }
  }

  func post(_ message: Message) {
    queue.append(message)
    guard queue.count == 1 else { return }
    while let message = queue.first {
      let present = observers
      for priority in [1, 0, -1] {
        for (index, (wish, handler)) in present.enumerated()
        where wish.priority == priority && !cancelled.contains(index)
          && [nil, message.type].contains(wish.type) && [nil, message.sender].contains(wish.sender)
        {
          if wish.once { cancelled.insert(index) }
          handler(message.value)
        }
      }
      queue.removeFirst()
    }
  }
}
