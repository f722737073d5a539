import CLaunchHooks
import ShopbellEvents

// These take the place of libdispatch's functions for the whole process, so that `DispatchQueue`,
// `OperationQueue` and `URLSession` hand their blocks to the scheduler and start no thread.
// They are `package` only so that the linker exports them.

/// A block of libdispatch's.
package typealias _DispatchBlock = @convention(block) () -> Void

private let forever: UInt64 = .max

/// libdispatch's own functions, which still keep the counts of semaphores and groups.
private enum Real {
  typealias Call = @convention(c) @Sendable (UnsafeRawPointer) -> Void
  typealias Wait = @convention(c) @Sendable (UnsafeRawPointer, UInt64) -> Int
  typealias Label = @convention(c) @Sendable (UnsafeRawPointer) -> UnsafePointer<CChar>

  static let label: Label = find("dispatch_queue_get_label")
  static let retain: Call = find("dispatch_retain")
  static let release: Call = find("dispatch_release")
  static let semaphoreWait: Wait = find("dispatch_semaphore_wait")
  static let groupEnter: Call = find("dispatch_group_enter")
  static let groupLeave: Call = find("dispatch_group_leave")
  static let groupWait: Wait = find("dispatch_group_wait")

  private static func find<Function>(_ name: String) -> Function {
    unsafeBitCast(replaced_function(name), to: Function.self)
  }
}

/// What to do when each group is next empty.
private let groupWaiters = Locked<[UnsafeRawPointer: [() -> Void]]>([:])

/// A concurrent queue of the app's own counts as serial, which is one of the ways that it may run.
private func lane(of queue: UnsafeRawPointer) -> Scheduler.Lane {
  let label = String(cString: Real.label(queue))
  if label == "com.apple.main-thread" { return .main }
  return label.hasPrefix("com.apple.root") ? .pool : .queue(queue)
}

/// A time on the wall clock is negative, and any other counts from start-up.
private func seconds(until time: UInt64) -> Double {
  let (time, now) = (Int64(bitPattern: time), current_launch_hooks().pointee.now)
  return max(Double(time < 0 ? -time - now : time - now - launch_uptime_offset) / 1e9, 0)
}

private func wait(until time: UInt64, for isDone: () -> Bool) -> Int {
  if time == 0 { return isDone() ? 0 : 1 }
  let limit = time == forever ? nil : seconds(until: time)
  return Scheduler.shared.block(forAtMost: limit, until: isDone) ? 0 : 1
}

@_cdecl("dispatch_async")
package func _async(_ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock) {
  Scheduler.shared.add(to: lane(of: queue), block)
}

@_cdecl("dispatch_barrier_async")
package func _barrierAsync(_ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock) {
  _async(queue, block)
}

@_cdecl("dispatch_after")
package func _after(_ time: UInt64, _ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock) {
  guard time != forever else { return }
  Scheduler.shared.add(to: lane(of: queue), after: seconds(until: time), block)
}

@_cdecl("dispatch_sync")
package func _sync(_ queue: UnsafeRawPointer, _ block: _DispatchBlock) {
  Scheduler.shared.runNow(in: lane(of: queue), block)
}

@_cdecl("dispatch_barrier_sync")
package func _barrierSync(_ queue: UnsafeRawPointer, _ block: _DispatchBlock) {
  _sync(queue, block)
}

@_cdecl("dispatch_assert_queue")
package func _assertQueue(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_assert_queue_barrier")
package func _assertBarrier(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_assert_queue_not")
package func _assertOtherQueue(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_semaphore_wait")
package func _semaphoreWait(_ semaphore: UnsafeRawPointer, _ time: UInt64) -> Int {
  wait(until: time) { Real.semaphoreWait(semaphore, 0) == 0 }
}

@_cdecl("dispatch_group_leave")
package func _groupLeave(_ group: UnsafeRawPointer) {
  // Only a waiter keeps the group from being freed by its last leave.
  let isAwaited = groupWaiters.withLock { $0[group] != nil }
  Real.groupLeave(group)
  guard isAwaited, Real.groupWait(group, 0) == 0 else { return }
  for waiter in groupWaiters.withLock({ $0.removeValue(forKey: group) }) ?? [] { waiter() }
}

@_cdecl("dispatch_group_async")
package func _groupAsync(
  _ group: UnsafeRawPointer, _ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock
) {
  Real.groupEnter(group)
  Scheduler.shared.add(to: lane(of: queue)) {
    block()
    _groupLeave(group)
  }
}

@_cdecl("dispatch_group_notify")
package func _groupNotify(
  _ group: UnsafeRawPointer, _ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock
) {
  let lane = lane(of: queue)
  guard Real.groupWait(group, 0) != 0 else { return Scheduler.shared.add(to: lane, block) }
  Real.retain(group)
  groupWaiters.withLock { waiters in
    waiters[group, default: []].append {
      Scheduler.shared.add(to: lane, block)
      Real.release(group)
    }
  }
}

@_cdecl("dispatch_group_wait")
package func _groupWait(_ group: UnsafeRawPointer, _ time: UInt64) -> Int {
  wait(until: time) { Real.groupWait(group, 0) == 0 }
}
