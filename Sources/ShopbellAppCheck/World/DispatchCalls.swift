import CLaunchHooks
import ShopbellEvents

// These take the place of libdispatch's functions for the whole process, so that `DispatchQueue`,
// `OperationQueue` and `URLSession` hand their blocks to the scheduler and start no thread.
// They are `package` only so that the linker exports them.

/// A block of libdispatch's.
package typealias _DispatchBlock = @convention(block) () -> Void

private let forever: UInt64 = .max
private let readLabel = unsafeBitCast(
  replaced_function("dispatch_queue_get_label"),
  to: (@convention(c) @Sendable (UnsafeRawPointer) -> UnsafePointer<CChar>).self)

/// Each group's count of unfinished work, and the blocks that wait for it to reach zero.
private let groups = Locked<[UnsafeRawPointer: (count: Int, waiters: [() -> Void])]>([:])

/// A concurrent queue of the app's own counts as serial, which is one of the ways that it may run.
private func lane(of queue: UnsafeRawPointer) -> Scheduler.Lane {
  let label = String(cString: readLabel(queue))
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
package func _barrierSync(_ queue: UnsafeRawPointer, _ block: _DispatchBlock) { _sync(queue, block) }

@_cdecl("dispatch_assert_queue")
package func _assertQueue(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_assert_queue_barrier")
package func _assertBarrier(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_assert_queue_not")
package func _assertOtherQueue(_ queue: UnsafeRawPointer) {}

@_cdecl("dispatch_semaphore_wait")
package func _semaphoreWait(_ semaphore: UnsafeRawPointer, _ time: UInt64) -> Int {
  typealias Wait = @convention(c) (UnsafeRawPointer, UInt64) -> Int
  let take = unsafeBitCast(replaced_function("dispatch_semaphore_wait"), to: Wait.self)
  return wait(until: time) { take(semaphore, 0) == 0 }
}

@_cdecl("dispatch_group_enter")
package func _groupEnter(_ group: UnsafeRawPointer) {
  groups.withLock { $0[group, default: (0, [])].count += 1 }
}

@_cdecl("dispatch_group_leave")
package func _groupLeave(_ group: UnsafeRawPointer) {
  let emptied = groups.withLock { groups in
    precondition(groups[group] != nil, "a DispatchGroup was left more often than it was entered")
    groups[group]?.count -= 1
    return groups[group]?.count == 0 ? groups.removeValue(forKey: group) : nil
  }
  for waiter in emptied?.waiters ?? [] { waiter() }
}

@_cdecl("dispatch_group_async")
package func _groupAsync(
  _ group: UnsafeRawPointer, _ queue: UnsafeRawPointer, _ block: @escaping _DispatchBlock
) {
  _groupEnter(group)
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
  _groupEnter(group)
  groups.withLock { $0[group]?.waiters.append { Scheduler.shared.add(to: lane, block) } }
  _groupLeave(group)
}

@_cdecl("dispatch_group_wait")
package func _groupWait(_ group: UnsafeRawPointer, _ time: UInt64) -> Int {
  wait(until: time) { groups.withLock { $0[group] == nil } }
}
