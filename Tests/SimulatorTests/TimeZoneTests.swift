import Foundation
import ShopbellSimulator
import ShopbellStore
import Testing

/// The first dates are those of real production transactions.
@Suite struct TimeZoneTests {
  private let pacific = "time-zone America/Los_Angeles"

  @Test(arguments: [
    ("2020-10-22T11:49:40Z", "2020-11-22T12:49:40Z"),
    ("2021-02-18T23:09:08Z", "2021-03-18T22:09:08Z"),
    // There it is 31 January, so February is short and the UTC day is in March.
    ("2027-02-01T03:00:00Z", "2027-03-01T03:00:00Z"),
    ("2027-03-01T03:00:00Z", "2027-03-29T02:00:00Z"),
  ])
  func aMonthFollowsTheWallClock(start: String, end: String) throws {
    let shop = try Shop("\(pacific); start \(start); buy a pro.monthly no-renewal")
    #expect(try shop.transactions()[0].expiresDate == date(end))
    #expect(try shop.only("advance 1 month").row == "a EXPIRED/VOLUNTARY 2")
    #expect(shop.store.now == date(end))
  }

  @Test func graceAndRetryFollowTheWallClock() throws {
    let shop = try Shop(
      "start 2022-10-29T09:15:38Z; \(pacific); grace 16 days; buy a news.weekly; fail-billing a")
    let failed = try shop.only("advance 3 days")  // The free trial ends.
    #expect(failed.date == date("2022-11-01T09:15:38Z"))
    #expect(failed.renewalInfo?.gracePeriodExpiresDate == date("2022-11-07T10:15:38Z"))
    let ends = try shop.run("advance 60 days").map(\.date)
    #expect(ends == ["2022-11-07T10:15:38Z", "2022-12-31T10:15:38Z"].map(date))
  }

  @Test func renewalsReturnToTheirTimeAfterASkippedHour() throws {
    // 14 March 2027 has no 02:30 there.
    let shop = try Shop(
      "\(pacific); start 2027-02-14T10:30:00Z; buy a pro.monthly; advance 2 months")
    #expect(
      try shop.transactions().map(\.expiresDate)
        == ["2027-03-14T10:30:00Z", "2027-04-14T09:30:00Z", "2027-05-14T09:30:00Z"].map(date))
  }

  @Test(arguments: ["America/Los Angeles", "utc"]) func aNameAsPeopleTypeItIsRead(name: String)
    throws
  {
    let shop = try Shop("time-zone \(name); start 2027-03-01; advance 1 month")
    #expect(shop.store.now == date(name == "utc" ? "2027-04-01" : "2027-03-28T23:00:00Z"))
  }

  @Test func hoursStayHoursAndUTCStaysTheDefault() throws {
    let shop = try Shop("\(pacific); start 2022-11-05T19:00:00Z; advance 24 hours")
    #expect(shop.store.now == date("2022-11-06T19:00:00Z"))
    let usual = try Shop("start 2020-10-22T11:49:40Z; buy a pro.monthly")
    #expect(try usual.transactions()[0].expiresDate == date("2020-11-22T11:49:40Z"))
  }

  @Test func aRunningSubscriptionKeepsWholePeriodsWhenTheZoneChanges() throws {
    // 1 February at midnight UTC is 31 January there.
    let shop = try Shop("buy a pro.monthly; \(pacific); advance 75 days")
    #expect(
      try shop.transactions().map(\.expiresDate)
        == ["2027-02-01", "2027-03-01", "2027-03-31T23:00:00Z"].map(date))
    let later = try Shop("buy a pro.monthly; advance 1 month; \(pacific); advance 45 days")
    #expect(
      try later.transactions().prefix(3).map(\.expiresDate)
        == shop.transactions().map(\.expiresDate))
  }
}
