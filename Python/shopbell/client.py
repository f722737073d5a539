"""The control routes of `shopbell serve`."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast
from urllib.parse import urlencode

from .errors import ScenarioError, ShopbellError
from .replies import DeviceData, Notification, RunReply
from .transport import exchange

_READ_SECONDS: float = 60
_RUN_SECONDS: float = 3600


class Client:
    """Drives the store that is served at `url`. `token` is the server's `--token`."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self.url: str = url.rstrip("/")
        """The base URL, for the Server API, `verifyReceipt` and the dashboard."""
        self._headers: dict[str, str] = {"Authorization": f"Bearer {token}"} if token else {}

    @cached_property
    def root_certificate(self) -> bytes:
        """The root that a verifier must trust, in DER."""
        return self._get("root.der")

    @cached_property
    def bundle_id(self) -> str:
        """The app that the store signs for."""
        return str(json.loads(self._get("store"))["bundleId"])

    @property
    def now(self) -> int:
        """The simulated time, in Unix milliseconds."""
        return int(json.loads(self._get("now"))["now"])

    def run(self, lines: str | Iterable[str]) -> RunReply:
        """Plays scenario lines, and returns once the webhook has answered what fell due.

        Raises `ScenarioError` for a mistake, a refusal or a failed `expect`.
        """
        __tracebackhide__ = True
        text = lines if isinstance(lines, str) else "\n".join(lines)
        url = f"{self.url}/shopbell/run"
        status, body = exchange(url, text.encode(), self._headers, _RUN_SECONDS)
        if status != 200:
            raise _error(status, body, text)
        return cast(RunReply, json.loads(body))

    def notifications(self, customer: str | None = None) -> list[Notification]:
        """Every notification so far, or one customer's, oldest first."""
        query = {} if customer is None else {"customer": customer}
        found: list[Notification] = []
        while True:
            page = json.loads(self._get("notifications", **query))
            found += page["notifications"]
            if not page["hasMore"]:
                return found[::-1]
            query["before"] = page["notifications"][-1]["position"]

    def device_data(self, customer: str) -> DeviceData:
        """What a customer's app would post. Buy a consumable `unfinished` to find it here."""
        return cast(DeviceData, json.loads(self._get("device-data", customer=customer)))

    def _get(self, route: str, **query: str) -> bytes:
        __tracebackhide__ = True
        url = f"{self.url}/shopbell/{route}?{urlencode(query)}"
        status, body = exchange(url, None, self._headers, _READ_SECONDS)
        if status != 200:
            raise _error(status, body)
        return body


def _error(status: int, body: bytes, scenario: str = "") -> ShopbellError:
    try:
        reply: dict[str, Any] = json.loads(body)
        reason = reply["error"]
    except (ValueError, KeyError, TypeError):
        return ShopbellError(f"the store answered {status}: {body[:200]!r}")
    line = reply.get("line")
    if not line:
        return ShopbellError(f"the store answered {status}: {reason}")
    source = "".join(scenario.splitlines()[line - 1 : line]).strip()
    return ScenarioError(f"{reason} (in {source[:200]!r})", line, reply.get("code"))
