import ShopbellSimulator
import ShopbellStore
import TestSupport
import Testing

@Suite struct DelegateTests {
  final class Answerer: PaymentQueueDelegate, ProductsRequestDelegate, PaymentSheetDelegate {
    let answer: Bool
    let log = Log<String>()
    let sheets = Log<PaymentSheet>()

    init(_ answer: Bool) { self.answer = answer }

    func paymentQueue(
      _ queue: PaymentQueue, shouldContinue payment: Payment, in storefront: StorefrontInfo
    ) -> Bool {
      answer
    }

    func paymentQueue(_ queue: PaymentQueue, shouldAddPromoted payment: Payment) -> Bool { answer }

    func productsRequest(_ request: ProductsRequest, didReceive response: ProductsResponse) {
      log.append("\(response.products.map(\.id)) \(response.unknownIds)")
    }

    func productsRequestDidFinish(_ request: ProductsRequest) { log.append("finished") }

    func productsRequest(_ request: ProductsRequest, didFail error: PaymentError) {
      log.append("failed")
    }

    func device(_ device: SimulatedDevice, shouldConfirm sheet: PaymentSheet) async -> Bool {
      sheets.append(sheet)
      return answer
    }
  }

  @Test(arguments: [
    (true, "purchased coins"), (nil, "purchased coins"), (false, "failed coins not-in-storefront"),
  ])
  func theDelegateDecidesWhenTheStorefrontChangesMidPurchase(answer: Bool?, end: String)
    async throws
  {
    let app = try await QueueApp(makeStore("storefront a DEU during-purchase"))
    let delegate = answer.map(Answerer.init)
    app.queue.delegate = delegate
    app.queue.add(Payment(productId: "coins"))
    #expect(try await app.hear() == ["purchasing coins", "storefront DEU", end])
    withExtendedLifetime(delegate) {}
  }

  @Test(arguments: [true, false, nil]) func aPromotedPurchaseStartsOnlyOnYes(answer: Bool?)
    async throws
  {
    let app = try await QueueApp(makeStore())
    let delegate = answer.map(Answerer.init)
    app.queue.delegate = delegate
    let heard = try await app.hear("quit a; promote a unlock; launch a")
    #expect(heard == (answer == true ? ["purchasing unlock", "purchased unlock"] : []))
    withExtendedLifetime(delegate) {}
  }

  @Test func aProductsRequestReportsUnknownIdsAndThenFinishes() async throws {
    let (app, delegate) = (try await QueueApp(makeStore()), Answerer(true))
    let request = ProductsRequest(ids: ["unlock", "gone", "coins", "unlock"], queue: app.queue)
    request.delegate = delegate
    request.start()
    try await app.hear("inject-error load-products network")
    request.start()
    try await app.hear()
    request.cancel()
    request.start()
    try await app.hear()
    #expect(delegate.log.items == [#"["unlock", "coins"] ["gone"]"#, "finished", "failed"])
  }

  @Test func theSheetQuotesAnUpgradeAndDecliningItChangesNothing() async throws {
    let app = try await QueueApp(makeStore("buy a basic.yearly; advance 65 days"))
    let customer = Answerer(false)
    app.device.sheetDelegate = customer
    app.queue.add(Payment(productId: "pro.monthly"))
    #expect(try await app.hear("expect a has basic.yearly").last == "failed pro.monthly cancelled")
    let sheet = try #require(customer.sheets.take().first)
    #expect(sheet.amountDue == "9.99" && sheet.refund == "30" && !sheet.startsAtRenewal)

    try await app.hear("dialogs off")
    try await app.queue.purchase(Payment(productId: "pro.monthly"))
    #expect(customer.sheets.items.isEmpty)
  }
}
