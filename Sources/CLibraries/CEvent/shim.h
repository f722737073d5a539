// Beside OpenSSL's headers, libevent's compile only after these two.
#include <sys/types.h>
#include <sys/select.h>

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

// These use macros, which Swift cannot call.

static inline long shim_set_server_name(SSL *ssl, const char *name) {
  return SSL_set_tlsext_host_name(ssl, name);
}

static inline long shim_require_tls_1_2(SSL_CTX *context) {
  return SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
}

static inline void shim_ignore_unexpected_eof(SSL_CTX *context) {
  SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);
}

static inline int shim_is_tls_error(unsigned long code) { return ERR_GET_LIB(code) == ERR_LIB_SSL; }

// Darwin sends a socket's SIGPIPE to the whole process, so blocking it on one thread is not enough.
static inline void shim_suppress_sigpipe(evutil_socket_t socket) {
#ifdef SO_NOSIGPIPE
  int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
}

// Reading a ledger takes several times the memory that the store then keeps, and glibc would hold
// on to all of it. Swift cannot see this function.
#ifdef __GLIBC__
#include <malloc.h>
static inline void shim_release_free_memory(void) { malloc_trim(0); }
#else
static inline void shim_release_free_memory(void) {}
#endif
