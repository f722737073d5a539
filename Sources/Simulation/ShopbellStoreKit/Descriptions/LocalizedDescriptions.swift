// Apple does not publish its wording, so these are the project's own.

extension Product.ProductType {
  /// Its name, in English.
  public var localizedDescription: String { rawValue }
}

extension Product.SubscriptionPeriod.Unit {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .day: "Day"
    case .week: "Week"
    case .month: "Month"
    case .year: "Year"
    }
  }
}

extension Product.SubscriptionOffer.OfferType {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .introductory: "Introductory"
    case .promotional: "Promotional"
    case .winBack: "Win-Back"
    default: "Unknown"
    }
  }
}

extension Product.SubscriptionOffer.PaymentMode {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .freeTrial: "Free Trial"
    case .payAsYouGo: "Pay As You Go"
    case .payUpFront: "Pay Up Front"
    default: "Unknown"
    }
  }
}

extension Product.SubscriptionInfo.RenewalState {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .subscribed: "Subscribed"
    case .expired: "Expired"
    case .inBillingRetryPeriod: "In Billing Retry Period"
    case .inGracePeriod: "In Grace Period"
    case .revoked: "Revoked"
    default: "Unknown"
    }
  }
}

extension Product.SubscriptionInfo.RenewalInfo.ExpirationReason {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .autoRenewDisabled: "Auto-Renew Disabled"
    case .billingError: "Billing Error"
    case .didNotConsentToPriceIncrease: "Did Not Consent to Price Increase"
    case .productUnavailable: "Product Unavailable"
    default: "Unknown"
    }
  }
}

extension Product.SubscriptionInfo.RenewalInfo.PriceIncreaseStatus {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .noIncreasePending: "No Increase Pending"
    case .pending: "Pending"
    case .agreed: "Agreed"
    }
  }
}

extension Transaction.OfferType {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .introductory: "Introductory"
    case .promotional: "Promotional"
    case .code: "Offer Code"
    case .winBack: "Win-Back"
    default: "Unknown"
    }
  }
}

extension Transaction.OwnershipType {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .purchased: "Purchased"
    case .familyShared: "Family Shared"
    case .assigned: "Assigned"
    default: "Unknown"
    }
  }
}

extension Transaction.RevocationReason {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .developerIssue: "Developer Issue"
    case .other: "Other"
    default: "Unknown"
    }
  }
}

extension Message.Reason {
  /// Its name, in English.
  public var localizedDescription: String {
    switch self {
    case .generic: "Generic"
    case .priceIncreaseConsent: "Price Increase Consent"
    case .billingIssue: "Billing Issue"
    case .winBackOffer: "Win-Back Offer"
    default: "Unknown"
    }
  }
}
