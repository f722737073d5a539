"""Ends pytest with no chance to clean up."""

import os
import signal
import socket
from pathlib import Path


def test_dies(app_store):
    """Tells test_wheel.py the server's process id, and waits until it has taken hold of it."""
    tasks = Path("/proc/self/task").iterdir()
    [server] = [pid for task in tasks for pid in (task / "children").read_text().split()]
    with socket.socket(fileno=int(os.environ["WATCHER"])) as watcher:
        watcher.sendall(server.encode())
        watcher.recv(1)
    os.kill(os.getpid(), signal.SIGKILL)
