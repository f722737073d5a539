import Foundation
import ShopbellStore

/// A time in which a subscriber kept access without having paid.
///
/// Once it is paid for, the transactions show no trace of it. So it is read from the notifications.
struct GracePeriod: Encodable {
  let originalTransactionId: String
  let start: Int64
  private(set) var end: Int64

  static func all(of customer: String, in notifications: ServedNotifications) throws
    -> [GracePeriod]
  {
    var (ended, running) = ([GracePeriod](), [String: GracePeriod]())
    for listed in try notifications.page(of: customer, limit: .max).items
    where listed.subtype == .gracePeriod || !running.isEmpty {
      guard let content = try notifications.signed(listed).unverifiedPayload.data,
        let renewal = content.signedRenewalInfo?.unverifiedPayload
      else { continue }
      let (id, date) = (renewal.originalTransactionId, listed.date.wireMilliseconds)
      if let end = renewal.gracePeriodExpiresDate?.wireMilliseconds {
        running[id] = GracePeriod(
          originalTransactionId: id, start: running[id]?.start ?? date, end: end)
      } else if var period = running.removeValue(forKey: id) {
        period.end = min(period.end, date)
        ended.append(period)
      }
    }
    return (ended + running.values).sorted { $0.start < $1.start }
  }
}
