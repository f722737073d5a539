"""A local App Store for tests.

Under pytest, ask for the `app_store` fixture, which is an `AppStore`. Under another runner, start
a `Server`. A `Client` drives a `shopbell serve` that is already running.
"""

from .app_store import AppStore
from .client import Client
from .errors import ScenarioError, ShopbellError
from .replies import Attempt, DeviceData, Happening, Notification, RunReply
from .server import Server
from .webhook import Handler

__all__ = [
    "AppStore",
    "Attempt",
    "Client",
    "DeviceData",
    "Handler",
    "Happening",
    "Notification",
    "RunReply",
    "ScenarioError",
    "Server",
    "ShopbellError",
]
