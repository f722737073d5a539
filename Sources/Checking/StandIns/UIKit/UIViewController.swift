import StandInFoundation

/// Something that presents and is presented. It has no view.
@preconcurrency @MainActor
open class UIViewController: NSObject {
  public private(set) var presentedViewController: UIViewController?
  public private(set) weak var presentingViewController: UIViewController?
  open var title: String?
  public private(set) var isViewLoaded: Bool = false

  /// A driver calls this, as showing the view would.
  open func loadViewIfNeeded() {
    guard !exchange(&isViewLoaded, with: true) else { return }
    viewDidLoad()
  }

  open func viewDidLoad() {}

  open func present(
    _ controller: UIViewController, animated: Bool, completion: (() -> Void)? = nil
  ) {
    presentedViewController = controller
    controller.presentingViewController = self
    Task { completion?() }
  }

  open func dismiss(animated: Bool, completion: (() -> Void)? = nil) {
    let presenter = presentedViewController == nil ? presentingViewController : self
    presenter?.presentedViewController = nil
    Task { completion?() }
  }
}

/// An alert. Nobody taps it, unless a driver calls an action's handler.
@preconcurrency @MainActor
public final class UIAlertController: UIViewController {
  /// The kind of alert.
  public enum Style: Sendable { case actionSheet, alert }

  public let preferredStyle: Style
  public var message: String?
  public private(set) var actions: [UIAlertAction] = []

  public init(title: String?, message: String?, preferredStyle: Style) {
    (self.message, self.preferredStyle) = (message, preferredStyle)
    super.init()
    self.title = title
  }

  public func addAction(_ action: UIAlertAction) { actions.append(action) }
}

/// A button of an alert.
@preconcurrency @MainActor
public final class UIAlertAction: NSObject {
  /// The kind of button.
  public enum Style: Sendable { case `default`, cancel, destructive }

  public let title: String?
  public let style: Style
  public let handler: ((UIAlertAction) -> Void)?

  public init(title: String?, style: Style, handler: ((UIAlertAction) -> Void)? = nil) {
    (self.title, self.style, self.handler) = (title, style, handler)
  }
}
