// SwiftUI brings UIKit on iOS and AppKit on macOS. An app's files may be written for either.
@_exported import StandInAppKit
@_exported import StandInUIKit
