/// What the app sells. Many apps have a `Product` of their own, and so write `StoreKit.Product`.
public enum Product: String, CaseIterable, Sendable {
  case coins
  case unlock
  case basic = "basic.yearly"
  case pro = "pro.monthly"
}
