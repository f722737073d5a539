/// The reference that `shopbell check-app --help` prints.
enum CheckAppHelp {
  static let details: String = """
    The files are compiled unedited, against stand-ins for StoreKit, Combine and the like. Each
    launch is a process of its own, whose clock, order of tasks, disk and network the search owns.
    Run it with no driver, and it prints one to fill in. It needs Linux and Swift 6.3.
    'shopbell run --help' lists the lines that a scenario for --replay can have.

    What an app is allowed:
      - It gets ten simulated minutes to put things right.
      - It may keep a refunded consumable, or take it back.
      - It is not judged while it is down, while its updates are held back, or from a failed write
        until its next launch.
      - From a failing call or network until its next launch, it may be out of date, but it must
        take nothing away.
      - After a reinstall it owes no consumable, and it owes no access until a restore.
      - It may refuse to sell a product while one like it is owned, pending or unfinished.
      After the last step comes a recovery: all trouble ends, the app is launched again, and every
      rule must hold.

    What the tool changes in its copy of each file, whose line numbers stay the same:
      - #if os(iOS) is true, or else os(macOS) if the files import AppKit and never UIKit.
      - An import that has no stand-in is dropped, with a note.
      - SwiftUI views, previews and the @main type are left out, with a note.
      - @objc is dropped. #selector works with NotificationCenter, Timer and
        perform(_:with:afterDelay:).
      - An extension's override of description or debugDescription is dropped.

    Where the stand-ins differ from Apple's frameworks:
      - Combine has no Subscriber and no demand. Its operators return AnyPublisher, and values keeps
        what Combine would drop. A run loop or an operation queue means the main queue.
      - UserDefaults saves at each change. It has Apple's coercions, and Apple's trap on a value of
        another type.
      - Logger and os_log write to standard error.
      - String(localized:) gives the text as written, and DateComponentsFormatter writes English.
      - NWPathMonitor is always online, and WidgetKit only keeps a record of reloads.

    The environment of a launch is yours, and also has:
      SHOPBELL_ROOT_CERTIFICATE  The root of the receipt and each JWS, as base64, if they are signed
      SHOPBELL_KEYCHAIN          The unencrypted file behind the four SecItem calls
      SHOPBELL_ICLOUD            The file behind NSUbiquitousKeyValueStore

    A request to --server has a Shopbell-Sequence header, which tells one sequence from another.
    """
}
