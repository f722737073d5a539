import Foundation
import ShopbellStore
import Synchronization

/// An entry in StoreKit 1's payment queue. It stays the same object as its state changes.
open class SKPaymentTransaction: NSObject, @unchecked Sendable {
  /// How far a transaction has come, and what is known of it there.
  enum Progress: Sendable {
    case purchasing
    case deferred
    case purchased(AppReceipt.Purchase)
    /// It has no id if the device could not record it.
    case failed(PaymentError, localId: String?)
    case restored(AppReceipt.Purchase, localId: String)

    /// The id of a transaction that only the device knows.
    var localId: String? {
      switch self {
      case .failed(_, let id): id
      case .restored(_, let id): id
      case .purchasing, .deferred, .purchased: nil
      }
    }
  }

  private let storedPayment: SKPayment
  private let storedProgress: Mutex<Progress>
  /// The queue of the launch that delivered it. It is set only here, before anybody can read it.
  private(set) weak var queue: StoreKit1Queue?

  /// Makes a transaction that is in no queue, for a subclass to fill.
  public override init() {
    storedPayment = SKPayment()
    storedProgress = Mutex(.purchasing)
  }

  init(_ details: SKPayment.Details, _ progress: Progress, in queue: StoreKit1Queue?) {
    storedPayment = SKPayment(details: details)
    storedProgress = Mutex(progress)
    self.queue = queue
  }

  convenience init(_ local: DeviceRecords.LocalTransaction, in queue: StoreKit1Queue) {
    let progress: Progress =
      switch local.outcome {
      case .failed(let error): .failed(error, localId: local.id)
      case .restored(let purchase): .restored(purchase, localId: local.id)
      }
    self.init(SKPayment.Details(local.payment), progress, in: queue)
  }

  var progress: Progress {
    get { storedProgress.withLock { $0 } }
    set { storedProgress.withLock { $0 = newValue } }
  }

  /// What was asked for.
  open var payment: SKPayment { storedPayment }

  /// How far the payment has come.
  open var transactionState: SKPaymentTransactionState {
    switch progress {
    case .purchasing: .purchasing
    case .deferred: .deferred
    case .purchased: .purchased
    case .failed: .failed
    case .restored: .restored
    }
  }

  /// The id of a purchased or restored transaction. Each restore gives new ones.
  open var transactionIdentifier: String? {
    if case .restored(_, let id) = progress { return id }
    return purchase?.transactionId
  }

  /// When a purchased or restored transaction was paid for.
  open var transactionDate: Date? { purchase?.purchaseDate }

  /// Why it failed, as an ``SKError``.
  open var error: (any Error)? {
    guard case .failed(let error, _) = progress else { return nil }
    return SKError(error)
  }

  /// The first purchase, if this transaction restores or renews it.
  open var original: SKPaymentTransaction? {
    guard let purchase, let id = purchase.originalTransactionId, id != transactionIdentifier
    else { return nil }
    let first = AppReceipt.Purchase(
      productId: purchase.productId, transactionId: id,
      purchaseDate: purchase.originalPurchaseDate ?? purchase.purchaseDate)
    return SKPaymentTransaction(payment.details, .purchased(first), in: nil)
  }

  /// Empty, as Apple no longer hosts content.
  open var downloads: [SKDownload] { [] }

  private var purchase: AppReceipt.Purchase? {
    switch progress {
    case .purchased(let purchase), .restored(let purchase, _): purchase
    case .purchasing, .deferred, .failed: nil
    }
  }
}
