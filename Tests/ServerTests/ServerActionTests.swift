import Foundation
import ShopbellSimulator
import Testing

struct ServerActionTests {
  private static let uuid: String = "0a1b2c3d-0000-4000-8000-00000000abcd"

  @Test(arguments: [
    (StoreAction.duplicateWebhooks(), "webhook duplicate"),
    (.dropWebhooks(count: 3), "webhook drop 3"), (.reorderWebhooks(), "webhook reorder"),
    (.reorderWebhooks(count: 1), "webhook reorder 1"),
    (.delayWebhooks(by: .hours(2), count: 2), "webhook delay 2 hours 2"),
    (.resendWebhook("a"), "webhook resend a"),
    (.resendWebhook(id: UUID(uuidString: uuid)), "webhook resend id=\(uuid)"),
    (.normalWebhooks, "webhook normal"), (.rateLimitAPI(calls: 2), "api rate-limit 2"),
    (.failAPI(), "api error"), (.failAPI(isRetryable: true), "api retryable-error"),
    (.normalAPI, "api normal"), (.failAPI(notFound: .account, calls: 2), "api account-not-found 2"),
    (.failAPI(notFound: .app), "api app-not-found"),
    (.failAPI(notFound: .originalTransaction), "api original-not-found"),
    (.revokeCertificate, "certificate revoke"), (.normalCertificate, "certificate normal"),
  ])
  func aLineIsAnActionThatAnyStoreAccepts(action: StoreAction, line: String) throws {
    #expect(action.description == line)
    #expect(try Scenario(line, catalog: .sample()).steps.map(\.action) == [action])
    try StoreSimulator(catalog: .sample()).run("\(line)\nbuy a unlock\nexpect a has unlock")
  }

  @Test(arguments: ["webhook", "webhook twice", "webhook drop 0", "webhook delay 2 years", "api 5"])
  func nonsenseIsRefused(line: String) {
    #expect(throws: ScenarioError.self) { try StoreSimulator(catalog: .sample()).run(line) }
  }
}
