import ShopbellSimulator
import ShopbellStore

/// A failure as the simulator knows it: one of its codes, injected into one of its calls.
protocol InjectedFailure: SKTestFailure {
  static var call: SimulatedCall { get }
  /// The failure that stands for a code.
  init(_ code: PaymentError.Code)
  var code: PaymentError.Code { get }
}

extension SKTestFailures.LoadProducts: InjectedFailure {
  static var call: SimulatedCall { .loadProducts }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension SKTestFailures.Purchase: InjectedFailure {
  static var call: SimulatedCall { .purchase }

  init(_ code: PaymentError.Code) {
    self = (code.error as? Product.PurchaseError).map(Self.purchase) ?? .generic(code.genericError)
  }

  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    case .purchase(let error): .first { $0.error as? Product.PurchaseError == error }
    }
  }
}

extension SKTestFailures.Verification: InjectedFailure {
  static var call: SimulatedCall { .verification }
  init(_ code: PaymentError.Code) { self = .verification(.init(code)) }

  var code: PaymentError.Code {
    let code = PaymentError.Code.first { Self($0) == self }
    return code == .unknown ? .invalidSignature : code
  }
}

extension SKTestFailures.AppStoreSync: InjectedFailure {
  static var call: SimulatedCall { .sync }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension SKTestFailures.SubscriptionStatus: InjectedFailure {
  static var call: SimulatedCall { .subscriptionStatus }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension SKTestFailures.AppTransaction: InjectedFailure {
  static var call: SimulatedCall { .appTransaction }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension SKTestFailures.ManageSubscriptions: InjectedFailure {
  static var call: SimulatedCall { .manageSubscriptions }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension SKTestFailures.RefundRequest: InjectedFailure {
  static var call: SimulatedCall { .refundRequest }

  init(_ code: PaymentError.Code) {
    self =
      (code.error as? Transaction.RefundRequestError).map(Self.refundRequest)
      ?? .generic(code.genericError)
  }

  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    case .refundRequest(let error): .first { $0.error as? Transaction.RefundRequestError == error }
    }
  }
}

extension SKTestFailures.OfferCodeRedeem: InjectedFailure {
  static var call: SimulatedCall { .offerCodeRedeem }
  init(_ code: PaymentError.Code) { self = .generic(code.genericError) }
  var code: PaymentError.Code {
    switch self {
    case .generic(let error): error.code
    }
  }
}

extension PaymentError.Code {
  /// What an app is thrown for this code.
  fileprivate var error: any Error {
    storeKitError(for: PaymentError(self, "the error \(rawValue) is simulated"))
  }

  fileprivate var genericError: StoreKitError { error as? StoreKitError ?? .unknown }

  static func first(where isMatch: (Self) -> Bool) -> Self {
    (known + [.refundIneligible]).first(where: isMatch) ?? .unknown
  }
}

extension StoreKitError {
  fileprivate var code: PaymentError.Code {
    switch self {
    case .unknown: .unknown
    case .userCancelled: .cancelled
    case .networkError: .network
    case .systemError: .system
    case .notAvailableInStorefront: .notInStorefront
    case .notEntitled: .notEntitled
    case .unsupported: .unsupported
    case .invalidPresentationContext: .invalidPresentation
    }
  }
}
