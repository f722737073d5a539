// The least that a signing server can do: answer any request with SIZE fixed bytes, after making
// one ES256 signature of them. Usage: floor SIZE. It prints its URL.
#include <sys/types.h>
#include <sys/select.h>

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/tcp.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *body;
static size_t size;
static EVP_MD *sha256;
static EVP_PKEY_CTX *signer;

static void answer(struct evhttp_request *request, void *unused) {
  unsigned char digest[32], signature[80];
  size_t length = sizeof signature;
  if (EVP_Digest(body, size, digest, NULL, sha256, NULL) != 1 ||
      EVP_PKEY_sign(signer, signature, &length, digest, sizeof digest) != 1) {
    abort();
  }
  evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", "application/json");
  evbuffer_add(evhttp_request_get_output_buffer(request), body, size);
  evhttp_send_reply(request, 200, NULL, NULL);
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  signal(SIGPIPE, SIG_IGN);
  size = strtoul(arguments[1], NULL, 10);
  body = memset(malloc(size), 'x', size);
  sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
  signer = EVP_PKEY_CTX_new(EVP_EC_gen("P-256"), NULL);
  EVP_PKEY_sign_init(signer);

  struct event_base *base = event_base_new();
  struct evhttp *http = evhttp_new(base);
  evhttp_set_gencb(http, answer, NULL);
  int listener = evhttp_bound_socket_get_fd(evhttp_bind_socket_with_handle(http, "127.0.0.1", 0));
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));

  struct sockaddr_in address;
  getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
  printf("http://127.0.0.1:%d\n", ntohs(address.sin_port));
  fflush(stdout);
  return event_base_dispatch(base);
}
