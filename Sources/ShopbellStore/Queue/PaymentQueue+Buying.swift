extension PaymentQueue {
  /// Starts a purchase. Observers hear it as purchasing, and then as purchased, failed or deferred.
  public func add(_ payment: Payment) {
    // Joining the line now keeps payments in the order they were added.
    line.add { [self] in
      let entry = await begin(payment)
      line.addBeside { _ = await self.pay(for: entry) }
    }
  }

  /// Buys a product, and returns once the observers have dealt with the result.
  ///
  /// - Returns: A purchased or deferred transaction. An observer such as ``Entitlements`` has
  ///   finished a purchased one by now; without one, finish it yourself.
  /// - Throws: ``PaymentError``, with the code `cancelled` if the customer backed out. The failed
  ///   transaction is finished for you.
  @discardableResult
  public func purchase(_ payment: Payment) async throws(PaymentError) -> PaymentTransaction {
    let entry = await pay(for: line.complete { [self] in await begin(payment) })
    guard let error = entry.error else { return entry }
    await line.complete { [self] in await finishNow(entry) }
    throw error
  }

  /// Starts a restore. Observers hear the restored transactions, and then finished or failed.
  public func startRestore() {
    line.addBeside { [self] in _ = try? await restore() }
  }

  /// Restores earlier purchases, and returns them once the observers have dealt with them.
  @discardableResult
  public func restore() async throws(PaymentError) -> [PaymentTransaction] {
    await line.complete { [self] in await connectIfNeeded() }
    do {
      let restored = try await backend.restore()
      return await line.complete { [self] in
        let entries = state.withLock { state in restored.map { state.entries.restore($0) } }
        if !entries.isEmpty { post(TransactionsUpdated(transactions: entries)) }
        post(RestoreFinished())
        return entries
      }
    } catch {
      let error = PaymentError(wrapping: error)
      await line.complete { [self] in post(RestoreFailed(error: error)) }
      throw error
    }
  }

  private func begin(_ payment: Payment) async -> PaymentTransaction {
    await connectIfNeeded()
    let entry = state.withLock { $0.entries.begin(payment) }
    post(TransactionsUpdated(transactions: [entry]))
    return entry
  }

  private func pay(for entry: PaymentTransaction) async -> PaymentTransaction {
    // A finish that is still on its way would make the store hand back the old transaction.
    await line.waitUntilIdle(includingSideJobs: false)
    let result = await ask(for: entry.payment)
    return await line.complete { [self] in
      let ended = state.withLock { $0.entries.end(entry, with: result) }
      post(TransactionsUpdated(transactions: [ended]))
      return ended
    }
  }

  private func ask(for payment: Payment) async -> Result<PurchaseOutcome, PaymentError> {
    do {
      let outcome = try await backend.purchase(payment) { [self] storefront in
        weakDelegate.ask("shouldContinue", default: true) {
          $0.paymentQueue(self, shouldContinue: payment, in: storefront)
        }
      }
      return .success(outcome)
    } catch {
      return .failure(PaymentError(wrapping: error))
    }
  }
}
