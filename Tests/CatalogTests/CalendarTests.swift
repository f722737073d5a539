import Foundation
import ShopbellStore
import TestSupport
import Testing

struct CalendarTests {
  private let calendar: Calendar = {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
  }()

  /// From 1600, after which Foundation's calendar is Gregorian, to 9900.
  private let dates: [Date] = {
    var random = SplitMix64(seed: 1)
    return (0..<2000).map { _ in
      Date(
        timeIntervalSince1970: Double(
          Int.random(in: -11_676_096_000...250_000_000_000, using: &random)))
    }
  }()

  @Test func textAgreesWithFoundation() {
    for date in dates {
      #expect(date.iso8601Text == date.formatted(.iso8601))
      #expect(Date(iso8601Text: date.formatted(.iso8601)) == date)
    }
  }

  @Test func sumsAgreeWithFoundation() {
    for (index, date) in dates.enumerated() {
      let count = index % 30
      #expect(
        BillingPeriod.days(count).end(from: date)
          == calendar.date(byAdding: .day, value: count, to: date))
      #expect(
        BillingPeriod.weeks(count).end(from: date)
          == calendar.date(byAdding: .day, value: count * 7, to: date))
      #expect(
        BillingPeriod.months(count).end(from: date)
          == calendar.date(byAdding: .month, value: count, to: date))
      #expect(
        BillingPeriod.years(count).end(from: date)
          == calendar.date(byAdding: .year, value: count, to: date))
    }
  }

  @Test func renewalsReturnToTheBillingDay() throws {
    let january = try Date("2027-01-31T10:00:00Z", strategy: .iso8601)
    let february = BillingPeriod.months(1).end(from: january)
    #expect(february.iso8601Text == "2027-02-28T10:00:00Z")
    #expect(
      BillingPeriod.months(1).end(from: february, billingDay: 31).iso8601Text
        == "2027-03-31T10:00:00Z")
    #expect(
      BillingPeriod.years(1).end(from: february, billingDay: 29).iso8601Text
        == "2028-02-29T10:00:00Z")
  }

  @Test(arguments: [
    ("2027-01-31", 0), ("2027-01-31T10:00", 36_000), ("2027-01-31 11:00:00+01:00", 36_000),
    ("2027-01-31T04:30:00-0530", 36_000), ("2027-01-31t12:00:00.25+02", 36_000.25),
  ])
  func readsOtherForms(text: String, seconds: Double) throws {
    #expect(
      try Date(iso8601Text: text) == Date("2027-01-31T00:00:00Z", strategy: .iso8601) + seconds)
  }

  @Test(arguments: [
    "", "2027-02-29", "2027-13-01", "2027-00-10", "01/02/2027", "2027-01-31T", "2027-01-31T24:00Z",
    "2027-01-31T10:00:00Zx", "2027-01-31T10:00:00.Z", "2027-01-31T10:00+1",
  ])
  func refusesWhatIsNoDate(text: String) { #expect(Date(iso8601Text: text) == nil) }

  @Test func absurdValuesDoNotCrash() {
    #expect(BillingPeriod.years(.max).times(.max).end(from: .distantFuture) > .distantFuture)
    for seconds in [Double.infinity, -.infinity, .nan, 1e300] {
      #expect(Date(timeIntervalSince1970: seconds).iso8601Text.hasSuffix("Z"))
    }
  }

  @Test func periodsReadAndWrite() {
    #expect(
      ["P3D", "P2W", "P1M", "P1Y"].map(BillingPeriod.init(iso8601:)) == [
        .days(3), .weeks(2), .months(1), .years(1),
      ])
    #expect(
      ["", "P", "PM", "P0M", "P-1M", "P+1M", "PT1M", "P1Y2M", "1M"].compactMap(
        BillingPeriod.init(iso8601:)
      ).isEmpty)
    #expect(BillingPeriod.months(2).times(3).iso8601 == "P6M")
    #expect("\(BillingPeriod.months(1)), \(BillingPeriod.weeks(2))" == "1 month, 2 weeks")
  }
}
