import Foundation

/// This file imports only Foundation, as the receipt code of many apps does.
var receiptURL: URL? { Bundle.main.appStoreReceiptURL }
