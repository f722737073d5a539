// Every file of an app imports this module, and so sees what `import Foundation` would bring on
// Apple's systems. A type that is exported by name wins over Foundation's type of that name.
@_exported import Foundation
@_exported import Observation
@_exported import StandInBase
@_exported import StandInSecurity

@_exported import class StandInBase.DateComponentsFormatter
@_exported import class StandInBase.UserDefaults
@_exported import protocol StandInCombine.ObservableObject
@_exported import struct StandInCombine.Published

#if canImport(FoundationNetworking)
  @_exported import FoundationNetworking
#endif
