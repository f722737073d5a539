// An app for Apple's platforms needs no outer condition. It is here because Linux has no StoreKit,
// and this package's plain build is checked there.
#if Shopbell || !os(Linux)
  #if Shopbell
    import ShopbellStoreKit
  #else
    import StoreKit
  #endif

  /// A store class in the usual StoreKit 2 manner. Only its import knows of Shopbell.
  @MainActor
  public final class Store {
    /// The price of each product, as the paywall shows it.
    public private(set) var prices: [Product: String] = [:]
    /// What is unlocked.
    public private(set) var owned: Set<Product> = []
    /// The coins that were bought.
    public private(set) var wallet: Wallet

    private let save: (Wallet) throws -> Void
    private var listeners: [Task<Void, Never>] = []

    /// Starts listening, and loads the products and what the customer owns.
    public init(wallet: Wallet = Wallet(), save: @escaping (Wallet) throws -> Void = { _ in }) {
      self.wallet = wallet
      self.save = save
      listeners = [listenForTransactions(), listenForStatuses()]
      Task {
        await loadPrices()
        await refresh()
      }
    }

    deinit { for listener in listeners { listener.cancel() } }

    /// Buys a product, and answers whether it was paid for.
    @discardableResult
    public func purchase(_ item: Product) async throws -> Bool {
      let product = try await StoreKit.Product.products(for: [item.rawValue]).first
      switch try await product?.purchase() {
      case .success(let verification):
        try await grant(verification.payloadValue)
        return true
      default:
        return false
      }
    }

    /// Restores purchases.
    public func restore() async throws {
      try await AppStore.sync()
      await refresh()
    }

    private func listenForTransactions() -> Task<Void, Never> {
      Task.detached { [weak self] in
        for await case .verified(let transaction) in StoreKit.Transaction.updates {
          try? await self?.grant(transaction)
        }
      }
    }

    private func listenForStatuses() -> Task<Void, Never> {
      Task { [weak self] in
        for await _ in StoreKit.Product.SubscriptionInfo.Status.updates { await self?.refresh() }
      }
    }

    private func grant(_ transaction: Transaction) async throws {
      if transaction.productType == .consumable {
        var updated = wallet
        updated.packs[transaction.id] =
          transaction.revocationDate == nil ? transaction.purchasedQuantity : 0
        try save(updated)
        wallet = updated
      }
      await refresh()
      await transaction.finish()
    }

    private func refresh() async {
      var current: Set<Product> = []
      for await case .verified(let transaction) in Transaction.currentEntitlements {
        if let item = Product(rawValue: transaction.productID) { current.insert(item) }
      }
      owned = current
    }

    private func loadPrices() async {
      let products = try? await StoreKit.Product.products(for: Product.allCases.map(\.rawValue))
      for product in products ?? [] {
        if let item = Product(rawValue: product.id) { prices[item] = product.displayPrice }
      }
    }
  }
#endif
