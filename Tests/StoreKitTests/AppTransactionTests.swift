import ShopbellStoreKit
import ShopbellTesting
import Testing

@Suite struct AppTransactionTests {
  /// A device whose app transaction comes from another of Apple's stores.
  struct Relabelled: DeviceChannel {
    let base: SimulatedDeviceChannel
    let environment: StoreEnvironment

    func ask(_ query: DeviceQuery) throws(PaymentError) -> DeviceReply {
      guard case .appTransaction = query else { return try base.ask(query) }
      var info = AppTransactionInfo(bundleId: "com.example.app", receiptType: environment)
      info.appAppleId = 42
      return .appTransaction(Signed(info, signer: nil))
    }

    func connect(
      _ receive: @escaping @Sendable (StoreUpdate) -> Void
    ) async throws(PaymentError) -> CancelToken {
      try await base.connect(receive)
    }

    func send(
      _ request: DeviceRequest, shouldContinue: @escaping @Sendable (StorefrontInfo) -> Bool
    ) async throws(PaymentError) -> DeviceReply {
      try await base.send(request, shouldContinue: shouldContinue)
    }
  }

  @Test(.storeKit(catalog)) func theSimulatorsAppHasNoId() async throws {
    #expect(try await AppTransaction.shared.payloadValue.appID == nil)
  }

  @Test(
    arguments: [(.production, 42), (.sandbox, nil), (.xcode, nil)] as [(StoreEnvironment, UInt64?)])
  func onlyProductionGivesOne(environment: StoreEnvironment, id: UInt64?) async throws {
    let device = try StoreSimulator(catalog: catalog).device(for: "alice")
    let channel = Relabelled(
      base: SimulatedDeviceChannel(device: device, backend: device), environment: environment)
    let app = try await StoreKitSession(device: device, channel: channel).run { _ in
      try await AppTransaction.shared.payloadValue
    }
    #expect(app.appID == id && app.environment.rawValue == environment.rawValue)
  }
}
