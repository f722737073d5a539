#define _GNU_SOURCE
#pragma clang diagnostic ignored "-Wnullability-completeness"
#include "hooks.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

static const int64_t second = 1000000000;
static launch_hooks hooks;

launch_hooks *current_launch_hooks(void) { return &hooks; }

int fork_launch(void) {
  // A crash must not lose what the app has printed.
  setlinebuf(stdout);
  return fork();
}

void *replaced_function(const char *name) { return dlsym(RTLD_NEXT, name); }

static int refuse(int error) {
  errno = error;
  return -1;
}

// Time

int clock_gettime(clockid_t clock, struct timespec *result) {
  if (!hooks.now || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID) {
    return syscall(SYS_clock_gettime, clock, result);
  }
  bool is_wall = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  int64_t now = hooks.now + (is_wall ? 0 : launch_uptime_offset);
  *result = (struct timespec){now / second, now % second};
  return 0;
}

int gettimeofday(struct timeval *result, void *zone) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  *result = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

time_t time(time_t *result) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return result ? *result = now.tv_sec : now.tv_sec;
}

int nanosleep(const struct timespec *length, struct timespec *left) {
  if (!hooks.now) return syscall(SYS_nanosleep, length, left);
  // A microsecond more, or `Thread.sleep` would round its way into sleeping again for ever.
  hooks.now += length->tv_sec * second + length->tv_nsec + 1000;
  return 0;
}

int usleep(useconds_t length) {
  return nanosleep(&(struct timespec){length / 1000000, length % 1000000 * 1000}, NULL);
}

unsigned sleep(unsigned length) { return nanosleep(&(struct timespec){length, 0}, NULL); }

int timerfd_settime(int descriptor, int flags, const struct itimerspec *time,
                    struct itimerspec *old) {
  if (!hooks.did_set_timer) return syscall(SYS_timerfd_settime, descriptor, flags, time, old);
  hooks.did_set_timer(descriptor, time->it_value.tv_sec * second + time->it_value.tv_nsec);
  return 0;
}

void expire_timer(int descriptor) {
  struct itimerspec long_ago = {.it_value = {0, 1}};
  syscall(SYS_timerfd_settime, descriptor, TFD_TIMER_ABSTIME, &long_ago, NULL);
  // The kernel marks it a moment later.
  poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 1000);
}

// Chance

void swift_stdlib_random(void *buffer, size_t count) {
  unsigned char *bytes = buffer;
  for (size_t index = 0; index < count; index++) {
    if (!hooks.now) {
      getrandom(bytes + index, 1, 0);
      continue;
    }
    hooks.random = hooks.random * 6364136223846793005u + 1442695040888963407u;
    bytes[index] = hooks.random >> 56;
  }
}

// Files

static ssize_t write_at(long call, int descriptor, const void *bytes, size_t count, off_t place) {
  if (descriptor <= STDERR_FILENO) return syscall(call, descriptor, bytes, count, place);
  if (hooks.will_write && !hooks.will_write(descriptor)) return refuse(ENOSPC);
  ssize_t written = syscall(call, descriptor, bytes, count, place);
  if (written >= 0 && hooks.did_write) hooks.did_write(descriptor);
  return written;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  return write_at(SYS_write, descriptor, bytes, count, 0);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t place) {
  return write_at(SYS_pwrite64, descriptor, bytes, count, place);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
  if (hooks.will_rename && !hooks.will_rename(to)) return refuse(ENOSPC);
  int status = syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
  if (status == 0 && hooks.did_rename) hooks.did_rename(to);
  return status;
}

int rename(const char *from, const char *to) { return renameat(AT_FDCWD, from, AT_FDCWD, to); }

// Only the app ever crashes, never the machine, so there is nothing to wait for.
int fsync(int descriptor) { return 0; }

// What is outside the search's control

int connect(int socket, const struct sockaddr *address, socklen_t length) {
  // The C library tries local sockets by itself, to look up a user for example.
  if (hooks.did_connect && address->sa_family != AF_UNIX) hooks.did_connect();
  return refuse(ENETUNREACH);
}

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                struct addrinfo **result) {
  if (hooks.did_connect) hooks.did_connect();
  return EAI_FAIL;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *argument) {
  if (hooks.did_start_thread) hooks.did_start_thread();
  __typeof__(pthread_create) *create = replaced_function("pthread_create");
  return create(thread, attributes, body, argument);
}
