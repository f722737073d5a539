import ShopbellStore

extension SKTestSession {
  /// How fast subscriptions renew. Periods get shorter, and dates stay the real ones.
  @nonexhaustive public enum TimeRate: Int, Sendable {
    /// Periods last as long as they say.
    case realTime = 0
    /// A day lasts an hour.
    case oneHourIsOneDay = 1
    /// A day lasts 30 minutes.
    case thirtyMinutesIsOneDay = 2
    /// A day lasts 5 minutes.
    case fiveMinutesIsOneDay = 3
    /// A day lasts a minute.
    case oneMinuteIsOneDay = 4
    /// A day lasts 30 seconds.
    case thirtySecondsIsOneDay = 5
    /// A day lasts a second.
    case oneSecondIsOneDay = 6
    /// A month lasts an hour, and a week 15 minutes.
    case monthlyRenewalEveryHour = 10
    /// A month lasts 30 minutes, and a week 10 minutes.
    case monthlyRenewalEveryThirtyMinutes = 11
    /// A month lasts 15 minutes, and a week 5 minutes.
    case monthlyRenewalEveryFifteenMinutes = 12
    /// A month lasts 5 minutes, and a week 3 minutes.
    case monthlyRenewalEveryFiveMinutes = 13
    /// A month lasts 30 seconds, and a week 10 seconds.
    case monthlyRenewalEveryThirtySeconds = 15
    /// Every period lasts 15 minutes.
    case oneRenewalEveryFifteenMinutes = 1000
    /// Every period lasts 5 minutes.
    case oneRenewalEveryFiveMinutes = 1001
    /// Every period lasts a minute.
    case oneRenewalEveryMinute = 1002
    /// Every period lasts 30 seconds.
    case oneRenewalEveryThirtySeconds = 1003
    /// Every period lasts 10 seconds.
    case oneRenewalEveryTenSeconds = 1004
    /// Every period lasts 2 seconds.
    case oneRenewalEveryTwoSeconds = 1005

    var periods: ShortenedPeriods? {
      switch self {
      case .realTime: nil
      case .oneHourIsOneDay: .scaled(week: 7 * 3600, month: 30 * 3600)
      case .thirtyMinutesIsOneDay: .scaled(week: 7 * 1800, month: 30 * 1800)
      case .fiveMinutesIsOneDay: .scaled(week: 7 * 300, month: 30 * 300)
      case .oneMinuteIsOneDay: .scaled(week: 7 * 60, month: 30 * 60)
      case .thirtySecondsIsOneDay: .scaled(week: 7 * 30, month: 30 * 30)
      case .oneSecondIsOneDay: .scaled(week: 7 * 1, month: 30 * 1)
      case .monthlyRenewalEveryHour: .scaled(week: 900, month: 3600)
      case .monthlyRenewalEveryThirtyMinutes: .scaled(week: 600, month: 1800)
      case .monthlyRenewalEveryFifteenMinutes: .scaled(week: 300, month: 900)
      case .monthlyRenewalEveryFiveMinutes: .scaled(week: 180, month: 300)
      case .monthlyRenewalEveryThirtySeconds: .scaled(week: 10, month: 30)
      case .oneRenewalEveryFifteenMinutes: .fixed(900)
      case .oneRenewalEveryFiveMinutes: .fixed(300)
      case .oneRenewalEveryMinute: .fixed(60)
      case .oneRenewalEveryThirtySeconds: .fixed(30)
      case .oneRenewalEveryTenSeconds: .fixed(10)
      case .oneRenewalEveryTwoSeconds: .fixed(2)
      }
    }
  }
}
