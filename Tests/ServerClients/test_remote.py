"""RemoteStore in another process, as `wallpapers --store URL` uses it."""

import os
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import PATIENCE, SHOPBELL, StoreTest


class Remote(StoreTest):
    def listen(self, answer, tls=None):
        """Serves `answer(handler)`, a status, headers and a body. Gives the port and the paths."""
        paths = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                paths.append(self.path)
                status, headers, body = answer(self)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", len(body))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server.server_port, paths

    def app(self, url, **variables):
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        return subprocess.run(
            [Path(SHOPBELL).with_name("wallpapers"), "--store", url, "--data", self.folder()],
            input="",
            env=environment | variables,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )

    def test_no_proxy_is_used(self):
        port, paths = self.listen(lambda _: (502, {}, b""))
        store, proxy = self.serve(), f"http://127.0.0.1:{port}"
        for variables in {"http_proxy": proxy}, {"ALL_PROXY": proxy, "NO_PROXY": "x.example"}:
            result = self.app(store.url, **variables)
            self.assertEqual((result.returncode, paths), (0, []), result.stderr)

    def test_another_kind_of_server_is_named_as_such(self):
        for reply in [
            (200, {}, b"<html>"),
            (302, {"Location": "/elsewhere"}, b""),
            (401, {"WWW-Authenticate": 'Basic realm="x"'}, b"who?"),
        ]:
            port, paths = self.listen(lambda _, reply=reply: reply)
            result = self.app(f"http://127.0.0.1:{port}")
            self.assertIn("not one that shopbell serve gives", result.stderr, reply)
            self.assertEqual(len(paths), 1)

    def test_https_wants_a_trusted_certificate(self):
        folder = self.folder()
        command = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=store"
        )
        subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        port, paths = self.listen(lambda _: (200, {}, b"{}"), tls)
        self.assertIn("certificate", self.app(f"https://127.0.0.1:{port}").stderr)
        self.assertEqual(paths, [])
