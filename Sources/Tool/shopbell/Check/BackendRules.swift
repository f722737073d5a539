import ShopbellFaults

// The rules that only a backend can break.
extension FaultRule {
  static let notificationsAccepted: FaultRule = FaultRule("every notification is accepted")
  static let nothingForgedBelieved: FaultRule = FaultRule("nothing forged or foreign is believed")
  static let purchasesStayOwn: FaultRule = FaultRule("a purchase serves only its own user")
  static let grantsAnswered: FaultRule = FaultRule("the grants URL answers")
}
