#if os(Linux) && canImport(Glibc)
  import Foundation
  import ShopbellEvents
  import Testing

  /// Each test runs in a process of its own, so that the heap is its alone.
  @Suite(.disabled(if: Sanitizer.isOn, "Sanitizers hold freed memory back"))
  struct MemoryTests {
    @Test func aMillionObserveAndCancelCycles() async {
      await #expect(processExitsWith: .success) {
        let center = EventCenter()
        center.observe(Ping.self, owner: center) { _, _ in }
        expectFlatHeap(over: 1_000_000) { round in
          let token = center.observe(Ping.self) { _ in }
          if round % 100 == 0 { center.post(Ping()) }
          token.cancel()
        }
      }
    }

    @Test func aHundredThousandSendersAndOwners() async {
      await #expect(processExitsWith: .success) {
        let center = EventCenter()
        expectFlatHeap(over: 100_000) { _ in
          let shop = Shop()
          center.observe(Ping.self, from: shop, owner: center) { _, _ in }
          center.observe(Pong.self, owner: shop) { _, _ in }
          center.postSticky(Ping(), from: shop)
        }
      }
    }

    @Test func observersThatEndOldestFirst() async {
      await #expect(processExitsWith: .success) {
        let center = EventCenter()
        var tokens = [center.observe(Ping.self) { _ in }]
        expectFlatHeap(over: 20_000) { _ in
          tokens.append(center.observe(Ping.self) { _ in })
          tokens.removeFirst().cancel()
        }
      }
    }

    @Test func sendersThatNobodySinglesOut() async {
      await #expect(processExitsWith: .success) {
        let center = EventCenter()
        center.observe(Ping.self, owner: center) { _, _ in }
        // Made beforehand, or they would all take turns at one address.
        let shops = (0..<20_000).map { _ in Shop() }
        expectFlatHeap(over: shops.count) { center.post(Ping(), from: shops[$0]) }
      }
    }

    @Test func sendersThatOutliveTheirObservers() async {
      await #expect(processExitsWith: .success) {
        let center = EventCenter()
        let shops = (0..<20_000).map { _ in Shop() }
        // An object's first weak reference allocates a table that lasts as long as the object.
        for shop in shops { WeakDelegate<Shop>().value = shop }
        expectFlatHeap(over: shops.count) { round in
          let token = center.observe(Ping.self, from: shops[round]) { _ in }
          center.post(Ping(), from: shops[round])
          token.cancel()
        }
      }
    }

    @Test func topicsAndABagOfEndedObservations() async {
      await #expect(processExitsWith: .success) {
        let (center, bag) = (EventCenter(), TokenBag())
        expectFlatHeap(over: 20_000) { round in
          center.observe(Ping.self, from: EventTopic(round), once: true) { _ in }.store(in: bag)
          center.post(Ping(), from: EventTopic(round))
        }
      }
    }

    @Test func tenThousandThreadsAndCenters() async {
      await #expect(processExitsWith: .success) {
        expectFlatHeap(over: 10_000) { _ in
          let (center, other) = (EventCenter(), EventCenter())
          center.observe(Ping.self, owner: other) { other, _ in other.post(Pong()) }
          Worker { center.post(Ping()) }.join()
        }
      }
    }
  }

  /// A leak of one small block in each round would come to several times the allowance.
  private func expectFlatHeap(over rounds: Int, _ body: (Int) -> Void) {
    for round in 0..<200 { body(round) }
    let before = heapBytes()
    for round in 0..<rounds { body(round) }
    #expect(heapBytes() - before < 100_000)
  }

  /// glibc's `mallinfo2`, which the Glibc module leaves out. It returns ten sizes, and C returns a
  /// struct that large in the same way whatever its type, so a larger one can receive them.
  private func heapBytes() -> Int {
    typealias Function = @convention(c) () -> stat
    let info = unsafeBitCast(dlsym(dlopen(nil, RTLD_NOW), "mallinfo2"), to: Function.self)()
    return withUnsafeBytes(of: info) { bytes in
      let sizes = bytes.bindMemory(to: Int.self)
      let (mapped, inUse) = (sizes[4], sizes[7])
      return mapped + inUse
    }
  }
#endif
