// The C library's clock, writes, connections and threads, as one launch of an app sees them.
//
// An executable that defines one of these functions replaces it for every shared library too,
// Foundation included. That cannot be done in Swift, which must not run before its runtime is up.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  // Nanoseconds since 1970. While it is 0, all is as usual.
  int64_t now;
  // The state of the generator behind `UUID()` and `random`.
  uint64_t random;
  // Each `will` answers whether the call may go ahead.
  bool (*_Nullable will_write)(int descriptor);
  void (*_Nullable did_write)(int descriptor);
  bool (*_Nullable will_rename)(const char *_Nonnull to);
  void (*_Nullable did_rename)(const char *_Nonnull to);
  // A run loop wants to wake at a time, counted from start-up, or with 0 no longer does.
  void (*_Nullable did_set_timer)(int descriptor, int64_t uptime);
  void (*_Nullable did_connect)(void);
  void (*_Nullable did_start_thread)(void);
} launch_hooks;

launch_hooks *_Nonnull current_launch_hooks(void);

// What the clocks that count from start-up read, less `now`.
static const int64_t launch_uptime_offset = 1000000000;

// Makes a run loop's timer read as expired.
void expire_timer(int descriptor);

// Swift hides `fork`, because few programs can use it safely. One that has no thread can.
int fork_launch(void);

// The definition of a function that this executable has replaced.
void *_Nonnull replaced_function(const char *_Nonnull name);
