import ShopbellStore

/// One of a customer's devices.
struct DeviceKey: Hashable, Sendable {
  let customer: CustomerKey
  /// Its place among that customer's devices.
  let place: Int
}

/// Each customer's devices, and whether the app runs on them.
final class Devices {
  private struct Device: Codable, Equatable {
    let name: String
    var isRunning: Bool = true
    var promotedPayments: [Payment] = []
    var records: DeviceRecords?
    var receipt: AppReceipt?
  }

  private struct Row: Codable, Equatable {
    var devices: [Device] = []
    var hasOwnApp: Bool = false
  }

  private let rows: SparseTable<Customer, Row>

  init(_ journal: Journal) { rows = SparseTable(.devices, blank: Row(), journal) }

  /// A device exists from first mention. With no name, it is the customer's first.
  func findOrAdd(_ name: String?, of customer: CustomerKey) throws -> DeviceKey {
    let devices = rows[customer].devices
    if let place = devices.firstIndex(where: { $0.name == name || name == nil }) {
      return DeviceKey(customer: customer, place: place)
    }
    let name = name ?? SimulatedDevice.defaultName
    try Name.check(name, of: "device")
    rows[customer].devices.append(Device(name: name))
    return DeviceKey(customer: customer, place: devices.count)
  }

  func all(of customer: CustomerKey) -> [DeviceKey] {
    rows[customer].devices.indices.map { DeviceKey(customer: customer, place: $0) }
  }

  func name(of key: DeviceKey) -> String { self[key].name }
  func isRunning(_ key: DeviceKey) -> Bool { self[key].isRunning }
  func setRunning(_ isRunning: Bool, on key: DeviceKey) { self[key].isRunning = isRunning }

  /// Until a real app is attached, a stand-in finishes the customer's transactions.
  func hasOwnApp(_ customer: CustomerKey) -> Bool { rows[customer].hasOwnApp }
  func attachOwnApp(for customer: CustomerKey) { rows[customer].hasOwnApp = true }

  func isStandInRunning(for customer: CustomerKey) -> Bool {
    let row = rows[customer]
    return !row.hasOwnApp && (row.devices.isEmpty || row.devices.contains(where: \.isRunning))
  }

  /// A promoted purchase waits on the device until an app is there to be asked.
  func addPromotion(_ payment: Payment, on key: DeviceKey) {
    self[key].promotedPayments.append(payment)
  }

  func takePromotions(on key: DeviceKey) -> [Payment] {
    exchange(&self[key].promotedPayments, with: [])
  }

  func records(on key: DeviceKey) -> DeviceRecords { self[key].records ?? DeviceRecords() }
  func setRecords(_ records: DeviceRecords, on key: DeviceKey) { self[key].records = records }

  /// The receipt as it was last issued to a device, however much has happened since.
  func receipt(on key: DeviceKey) -> AppReceipt? { self[key].receipt }
  func setReceipt(_ receipt: AppReceipt?, on key: DeviceKey) { self[key].receipt = receipt }

  private subscript(key: DeviceKey) -> Device {
    get { rows[key.customer].devices[key.place] }
    set { rows[key.customer].devices[key.place] = newValue }
  }
}
