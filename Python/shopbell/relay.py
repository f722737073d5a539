"""The address that the store posts to. A server has one for life, and each test has its own
webhook behind it."""

from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread

from .webhook import Webhook


class Relay(ThreadingTCPServer):
    """Listens on loopback, and passes each notification to the current `webhook`."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Request)
        self.url: str = f"http://127.0.0.1:{self.server_address[1]}/"
        self.webhook: Webhook = Webhook()
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        """Stops listening."""
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    server: Relay

    def do_POST(self) -> None:
        webhook = self.server.webhook
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name: self.headers[name] for name in ("Content-Type", "Shopbell-Now")}
        self.send_response_only(webhook.receive(body, headers))
        self.end_headers()
