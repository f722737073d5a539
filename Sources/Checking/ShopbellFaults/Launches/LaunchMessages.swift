import Foundation
import ShopbellSimulator
import ShopbellStore

// The conversation between `check-app` and one launch of an app. The two take turns strictly: the
// tool gives a command, the launch asks whatever it needs, and then reports that it is idle.

/// From the tool: a command, or the answer to a question.
package struct ToLaunch: Codable {
  package enum Body: Codable {
    case tellTerms
    case start(user: UUID, randomSeed: Int)
    case use(Gesture)
    case tellGranted
    case tellIntroOffer(productId: String)
    /// Runs what is due now, and what falls due in so many seconds.
    case run(seconds: Double)
    case closeSheet(StoreAnswer)

    case noted
    case store(StoreAnswer)
    /// The payment sheet stays up, and the answer comes with `closeSheet`.
    case sheetIsUp
    case askWhetherToContinue(StorefrontInfo)
    case write(isAllowed: Bool)
    case network(delay: Double, NetworkAnswer)
  }

  package enum StoreAnswer: Codable {
    case reply(DeviceReply)
    case refusal(PaymentError)
  }

  package enum NetworkAnswer: Codable {
    case reply(HTTPReply)
    case offline, noHost, lostReply
    case askDriver(losesReply: Bool)
  }

  /// What the launch would otherwise have to ask for again and again.
  package struct Conditions: Codable, Equatable {
    /// The seed that orders the app's tasks.
    package var order: Int
    /// Whether a write may crash or fail.
    package var watchesWrites: Bool
    package var verificationError: PaymentError.Code?

    package init(
      order: Int = 0, watchesWrites: Bool = false, verificationError: PaymentError.Code? = nil
    ) {
      (self.order, self.watchesWrites) = (order, watchesWrites)
      self.verificationError = verificationError
    }
  }

  package var body: Body
  // Coding is much of a search's time, so each of these is sent only when there is news of it.
  package var time: Date?
  package var updates: [StoreUpdate]?
  package var conditions: Conditions?

  package init(_ body: Body) { self.body = body }
}

/// From the launch: a question, or the end of its turn.
package struct FromLaunch: Codable {
  package enum Body: Codable {
    case connect
    case ask(DeviceQuery)
    case send(DeviceRequest)
    case continues(Bool)
    /// The point is nil for a draft, which can fail but is of no account until it is renamed.
    case write(file: String, CrashPoint?, canFail: Bool)
    case request(HTTPCall)
    /// It has used something that is outside the search's control.
    case notice(String)
    case idle(Result?, nextTimer: Date?)
    case stuck(String)
  }

  /// How the driver's method ended.
  package enum Result: Codable {
    case terms(AppTerms)
    case done
    case threw(String)
    case notOffered
    case granted(Granted)
    case introOffer(Bool)
  }

  package var body: Body
  /// Where its clock is, if a sleep has moved it.
  package var time: Date?

  package init(_ body: Body, time: Date?) { (self.body, self.time) = (body, time) }
}

package struct HTTPCall: Codable, Sendable {
  package var method: String
  package var url: URL
  package var headers: [String: String]
  package var body: Data

  package init(method: String, url: URL, headers: [String: String], body: Data) {
    (self.method, self.url, self.headers, self.body) = (method, url, headers, body)
  }
}

package struct HTTPReply: Codable, Sendable {
  package var status: Int
  package var headers: [String: String]
  package var body: Data

  package init(status: Int, headers: [String: String], body: Data) {
    (self.status, self.headers, self.body) = (status, headers, body)
  }
}

/// The environment variables that tell a launch where its world is.
package enum LaunchVariable: String {
  /// The version of these messages. Without it, a driver knows that it was started by hand.
  case version = "SHOPBELL_LAUNCH"
  case keychain = "SHOPBELL_KEYCHAIN"
  case iCloud = "SHOPBELL_ICLOUD"
  case receiptFolder = "SHOPBELL_RECEIPT_FOLDER"
  case serverFolder = "SHOPBELL_SERVER_FOLDER"
  case rootCertificate = "SHOPBELL_ROOT_CERTIFICATE"

  package static let currentVersion: String = "1"
  /// The first four bytes that a driver writes.
  package static let greeting: Int32 = 0x6c6c_6542

  package var value: String? { getenv(rawValue).map { String(cString: $0) } }
}
