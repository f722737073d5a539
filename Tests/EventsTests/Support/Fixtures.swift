import Foundation
import ShopbellEvents

struct Ping: Event, Equatable { var value = 0 }
struct Pong: Event, Equatable { var value = 0 }

final class Shop: Sendable {}
final class Screen: Sendable {}

/// Values that any thread may append to.
final class Log<Value: Sendable>: Sendable {
  private let storage = Locked<[Value]>([])

  var values: [Value] { storage.withLock { $0 } }

  func add(_ value: Value) { storage.withLock { $0.append(value) } }
}

/// A variable that handlers may share.
final class Shared<Value: Sendable>: Sendable {
  private let storage: Locked<Value>

  init(_ value: Value) { storage = Locked(value) }

  var value: Value {
    get { storage.withLock { $0 } }
    set { storage.exchange(newValue) }
  }
}

/// Runs a closure when it is freed.
final class OnDeinit: Sendable {
  private let action: @Sendable () -> Void

  init(_ action: @escaping @Sendable () -> Void) { self.action = action }

  deinit { action() }

  func touch() {}
}

/// A thread that can be joined, so that its clean-up is over when the test goes on.
final class Worker {
  private final class Start {
    let body: @Sendable () -> Void
    init(_ body: @escaping @Sendable () -> Void) { self.body = body }
  }

  #if canImport(Darwin)
    private var thread: pthread_t!
  #else
    private var thread = pthread_t()
  #endif

  init(stackSize: Int? = nil, _ body: @escaping @Sendable () -> Void) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    if let stackSize { pthread_attr_setstacksize(&attributes, stackSize) }
    let status = pthread_create(
      &thread, &attributes,
      { start in
        Unmanaged<Start>.fromOpaque((start as UnsafeMutableRawPointer?)!).takeRetainedValue().body()
        return nil
      }, Unmanaged.passRetained(Start(body)).toOpaque())
    precondition(status == 0)
  }

  func join() { pthread_join(thread, nil) }
}

/// Runs `body` on several threads, and returns once all have ended.
func onThreads(_ count: Int, _ body: @escaping @Sendable (Int) -> Void) {
  for worker in (0..<count).map({ index in Worker { body(index) } }) { worker.join() }
}

extension DispatchSemaphore {
  /// Waits, but not for ever, so that a deadlock fails its test.
  func arrives() -> Bool { wait(timeout: .now() + 600) == .success }
}

enum Sanitizer {
  static let isOn = ["__tsan_init", "__asan_init"].contains { (name: String) in
    dlsym(dlopen(nil, RTLD_NOW), name) != nil
  }

  /// A count of repetitions, cut down under a sanitizer, which needs far fewer to see a fault.
  static func scaled(_ count: Int) -> Int { isOn ? count / 20 : count }
}
