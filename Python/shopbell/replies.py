"""The store's replies, under their wire names. Dates are Unix milliseconds of simulated time."""

from typing import Any, TypedDict


class Notification(TypedDict):
    """A server notification, with what is signed inside it decoded."""

    notificationType: str
    subtype: str | None
    customer: str | None
    date: int
    status: int | None
    transaction: dict[str, Any] | None
    renewalInfo: dict[str, Any] | None


class Attempt(TypedDict):
    """One try at delivering a notification. `result` is Apple's, such as `SUCCESS`."""

    date: int
    notificationType: str
    notificationUUID: str
    result: str
    detail: str


class _Summary(TypedDict):
    date: int
    summary: str


class Happening(_Summary, total=False):
    """Something that happened, in words. What concerns the whole store has no customer."""

    customer: str


class RunReply(TypedDict):
    """What some scenario lines caused, and the time after them."""

    now: int
    notifications: list[Notification]
    attempts: list[Attempt]
    timeline: list[Happening]


class DeviceData(TypedDict):
    """What a customer's app would hold: a receipt in base64, and each transaction's JWS."""

    receipt: str
    signedTransactions: list[str]
