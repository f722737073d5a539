import Foundation

/// The bugs that can be switched on in these apps, one at a time, by naming it in `SAMPLE_BUG`.
///
/// Each is modeled on the public report that it links to. With none, every app is correct.
enum Bug: String {
  // MARK: notes

  /// Nothing listens or refreshes until the user opens the shop.
  /// https://github.com/everpcpc/KMReader/pull/769
  case startsWithThePaywall
  /// Only the buy button's transactions are finished.
  /// https://github.com/mozilla-mobile/mozilla-vpn-client/pull/10489
  case updatesNotFinished
  /// A purchase that throws leaves the buy button disabled.
  /// https://github.com/RevenueCat/purchases-ios/pull/2229
  case busyAfterAnError
  /// If loading the products fails at launch, nothing can be bought until the next.
  /// https://github.com/psimaker/vaultsync/issues/96
  case productsLoadedOnce
  /// An answer is reused for five minutes, even after a purchase.
  /// https://github.com/qonversion/qonversion-ios-sdk/pull/737
  case cacheHidesAPurchase
  /// Anything that was ever bought counts as owned.
  /// https://github.com/Cap-go/capacitor-native-purchases/issues/158
  case historyTakenAsEntitlements
  /// An entitlement whose date has passed is dropped, though it is in its grace period.
  /// https://github.com/gaixianggeng/mimi-remote/pull/339
  case expiryCheckedInGrace
  /// A slow refresh from before a purchase overwrites the one after it.
  /// https://github.com/cloudcaptainai/helium-swift/pull/347
  case olderRefreshWins
  /// The flag is set when a purchase is found, and never cleared.
  /// https://github.com/russell-archer/StoreHelper/issues/84
  case neverLocksAgain

  // MARK: trails

  /// A product that was refunded stays locked when it is bought again.
  /// https://github.com/partout-io/passepartout/issues/459
  case refundOutweighsNewPurchase
  /// A pass has no expiry date in the store, so it lasts for ever.
  /// https://github.com/voltrue2/in-app-purchase/issues/223
  case passNeverEnds
  /// A second pass runs from its purchase, and the rest of the first is lost.
  /// https://github.com/MKSG-MugunthKumar/MKStoreKit/issues/143
  case passesDoNotAddUp
  /// A transaction is honored whether or not it is genuine.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/669
  case unverifiedTrusted
  /// Coins are saved after the finish, so a crash between the two loses them.
  /// https://github.com/apoorvdarshan/fud-ai/pull/277
  case finishesBeforeSaving
  /// A purchase stays in memory until the app next comes to the front.
  /// https://github.com/mruegenberg/IAPManager/issues/4
  case savesOnlyLater
  /// Purchases are kept by product, so a second pack replaces the first.
  /// https://github.com/RevenueCat/purchases-ios/issues/272
  case coinsKeyedByProduct
  /// A transaction that arrives twice is credited twice.
  /// https://github.com/hyodotdev/openiap/issues/152
  case everyDeliveryCredited
  /// Several packs in one purchase count as one.
  /// https://github.com/flutter/flutter/issues/186490
  case quantityIgnored
  /// A refund has the id of its purchase, and is dropped as already seen.
  /// https://github.com/qonversion/qonversion-ios-sdk/pull/739
  case refundTakenAsDuplicate

  // MARK: gazette

  /// A tap in the App Store is lost if it is what launches the app.
  /// https://github.com/hyodotdev/openiap/issues/143
  case promotionLostAtColdStart
  /// A trial is offered to someone who has had one on another plan of the group.
  /// https://github.com/RevenueCat/purchases-ios/pull/2174
  case trialJudgedByProduct
  /// A failed request for the status counts as no subscription.
  /// https://github.com/osmandapp/OsmAnd-iOS/issues/4748
  case lockedWhenOffline
  /// Only the first status is read, though a family can have several.
  /// https://furbo.org/2024/03/29/app-store-subscriptions-and-family-sharing/
  case firstStatusOnly
  /// The group's status is taken as that of each plan in it.
  /// https://github.com/hyochan/react-native-iap/issues/2564
  case groupStatusUnlocksEveryPlan
  /// Turning renewal off ends the period that is already paid for.
  /// https://github.com/IsraelHikingMap/Site/issues/1193
  case cancellingLocksAtOnce
  /// Billing retry is taken for a grace period.
  /// https://github.com/PDF-Archiver/PDF-Archiver/issues/330
  case billingRetryUnlocks

  // MARK: radio

  /// A restore ends with its first transaction, so with none it never does.
  /// https://github.com/64characters/Telephone/issues/281
  case emptyRestoreNeverEnds
  /// A restore that fails or is cancelled never calls back.
  /// https://github.com/steprescott/SCPStoreKitManager/pull/12
  case failedRestoreNeverEnds
  /// Failed transactions stay in the queue.
  /// https://github.com/j3k0/cordova-plugin-purchase/issues/309
  case failuresNotFinished
  /// A deferred purchase never calls back.
  /// https://github.com/RevenueCat/purchases-ios/issues/273
  case askToBuyNeverAnswers
  /// A transaction is finished while it is still being bought, which is a crash.
  /// https://github.com/PromiseKit/StoreKit/pull/8
  case finishesWhilePurchasing
  /// Status 21007 is taken as a failure, and the sandbox is not asked.
  /// https://github.com/mattt/CargoBay/issues/5
  case sandboxNotTried
  /// `in_app` is read in place of `latest_receipt_info`, and may be out of date.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/129
  case readsOnlyTheSentReceipt
  /// A refunded item of the receipt still counts.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/710
  case cancellationDateIgnored
  /// The plan that an upgrade replaced runs on to its old date.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/667
  case upgradedPeriodStillCounts
  /// The last item of the list is taken for the newest period.
  /// https://github.com/gabrielgarza/monza/issues/29
  case lastItemTakenAsNewest
  /// The grace period in `pending_renewal_info` is not read.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/605
  case graceDateIgnored

  // MARK: arcade

  /// One user's purchase serves the next who signs in.
  /// https://github.com/chirag04/react-native-in-app-utils/issues/134
  case unlockSharedBetweenUsers
  /// Whatever is unfinished at launch is finished without being delivered.
  /// https://github.com/jamesmontemagno/InAppBillingPlugin/issues/466
  case queueClearedAtLaunch
  /// A purchase does not say which user made it.
  /// https://github.com/Choochmeque/tauri-plugin-iap/pull/267
  case accountTokenNotSent
  /// The transaction is finished first, so a report that fails is never made again.
  /// https://github.com/glassonion1/RxStoreKit/issues/2
  case finishesBeforeTheServerKnows
  /// The product's latest transaction is finished in place of the one in hand.
  /// https://github.com/hyodotdev/openiap/pull/130
  case finishesTheLatestInstead
  /// Two paths report one transaction, and the server cannot tell that it is one.
  /// https://github.com/woocommerce/woocommerce-ios/issues/8121
  case secondReportCountsAgain
  /// A late transaction goes to the current user, and not to its buyer.
  /// https://github.com/flutter/flutter/issues/32759
  case creditsWhoeverIsSignedIn
  /// Any reply ends the report, even status 500.
  /// https://github.com/bizz84/SwiftyStoreKit/issues/96
  case serverErrorTakenAsSuccess

  // MARK: weather

  /// Duplicates are told by the original id, which every renewal shares.
  /// https://github.com/voltrue2/in-app-purchase/issues/170
  case renewalTakenAsDuplicate
  /// The last answer is served after the period has ended.
  /// https://github.com/RevenueCat/purchases-flutter/issues/62
  case expiryNoticedOnlyAtLaunch
  /// Only the buy button's result is handled, so an approval that comes later is not.
  /// https://github.com/partout-io/passepartout/issues/585
  case nobodyListensForUpdates
  /// Consumables are never finished.
  /// https://github.com/RevenueCat/purchases-ios/pull/1965
  case tipsNotFinished
  /// The app adds two weeks of its own for billing trouble, and gives them to everyone.
  /// https://github.com/ladeiko/node-apple-receipt-verify/issues/23
  case graceForThoseWhoCancel

  private static let chosen: Bug? = ProcessInfo.processInfo.environment["SAMPLE_BUG"].flatMap {
    guard let bug = Bug(rawValue: $0) else { fatalError("SAMPLE_BUG names no bug: \($0)") }
    return bug
  }

  static func isOn(_ bug: Bug) -> Bool { bug == chosen }
}
