// Importing StoreKitTest brings in StoreKit, and suites rely on that.
@_exported import ShopbellStoreKit
