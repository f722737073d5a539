// One import is enough for a test. StoreKit's own names are left out on purpose: they would clash
// with an app that has a `Product` or a `Transaction` of its own.
@_exported import ShopbellEvents
@_exported import ShopbellFaults
@_exported import ShopbellSimulator
@_exported import ShopbellStore

@_exported import class ShopbellStoreKit.StoreKitSession
@_exported import struct ShopbellStoreKit.StoreKitSessionError
