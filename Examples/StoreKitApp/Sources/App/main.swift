import Paywall

print("On sale:", Product.allCases.map(\.rawValue).joined(separator: ", "))
