import Foundation
import ShopbellSimulator

extension LedgerRecord {
  /// 64-bit FNV-1a of the text `revision key length kind` and then the value, where `length` is
  /// the value's size or -1. It finds accidents, not forgery, and is part of the file format.
  func checksum(revision: Int64) -> Int64 {
    var hash: UInt64 = 0xCBF2_9CE4_8422_2325
    for part in [Data("\(revision) \(key) \(value?.count ?? -1) \(kind)".utf8), value ?? Data()] {
      part.withUnsafeBytes { bytes in
        for byte in bytes { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
      }
    }
    return Int64(bitPattern: hash)
  }
}
