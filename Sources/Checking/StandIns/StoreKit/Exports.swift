// The alias cannot name ShopbellStoreKit itself, because a module that has an alias can no longer
// be imported by its own name. Apple's StoreKit brings UIKit or AppKit along.
@_exported import ShopbellStoreKit
@_exported import StandInAppKit
@_exported import StandInUIKit
