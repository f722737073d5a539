"""One HTTP exchange. It follows no redirect and uses no proxy, as the store does."""

from base64 import b64encode
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import unquote, urlsplit, urlunsplit

from .errors import ShopbellError


def exchange(
    url: str, body: bytes | None, headers: Mapping[str, str], timeout: float
) -> tuple[int, bytes]:
    """POSTs a body, or GETs without one. Returns the reply's status and body."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ShopbellError(f"{url!r} is not an http or https URL")
    user, _, host = parts.netloc.rpartition("@")
    if user:
        headers = {
            **headers,
            "Authorization": "Basic " + b64encode(unquote(user).encode()).decode(),
        }
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    target = urlunsplit(("", "", parts.path, parts.query, ""))
    try:
        with closing(connect(host, timeout=timeout)) as connection:
            connection.request("GET" if body is None else "POST", target, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
    except (OSError, HTTPException) as error:
        raise ShopbellError(f"no reply from {parts.scheme}://{host}{parts.path}: {error}") from None
