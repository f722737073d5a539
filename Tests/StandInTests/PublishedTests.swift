import StandInCombine
import Testing

private class Base: ObservableObject {
  @Published var isPro = false
}

private final class Shop: Base {
  @Published var coins = 0
}

struct PublishedTests {
  @Test func publishesTheNewValueWhileThePropertyHoldsTheOld() {
    let shop = Shop()
    var seen: [[Int]] = []
    let token = shop.$coins.sink { seen.append([$0, shop.coins]) }
    shop.coins = 5
    shop.coins += 1
    token.cancel()
    shop.coins = 9
    #expect(seen == [[0, 0], [5, 0], [6, 5]])
  }

  @Test func theObjectAnnouncesEachChangeFirstAndInheritedOnesToo() {
    let shop = Shop()
    var seen: [String] = []
    var tokens: Set<AnyCancellable> = []
    shop.$coins.dropFirst().sink { seen.append("coins \($0)") }.store(in: &tokens)
    shop.objectWillChange.sink { seen.append("object \(shop.coins)") }.store(in: &tokens)
    shop.coins = 1
    shop.isPro = true
    Shop().coins = 7
    #expect(seen == ["object 0", "coins 1", "object 1"])
    tokens.removeAll()
  }

  @Test func anAssignmentLastsAsLongAsTheObject() {
    let source = PassthroughSubject<Int, Never>()
    var (changes, isCancelled) = (0, false)
    var shop: Shop? = Shop()
    let token = shop?.objectWillChange.sink { changes += 1 }
    source.handleEvents(receiveCancel: { isCancelled = true }).assign(to: &shop!.$coins)
    source.send(3)
    #expect(shop?.coins == 3 && changes == 1 && !isCancelled)
    shop = nil
    #expect(isCancelled)
    token?.cancel()
  }

  @Test func aLoopGetsTheCurrentValueAndThenEachChange() async {
    let shop = Shop()
    var seen: [Int] = []
    for await coins in shop.$coins.prefix(3).values {
      seen.append(coins)
      shop.coins = coins + 10
    }
    #expect(seen == [0, 10, 20])
  }
}
