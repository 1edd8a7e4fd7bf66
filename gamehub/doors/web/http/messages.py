"""Requests and responses, as a route's handler sees them."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from math import ceil
from typing import Self

from gamehub.lobby import Cause, Refused

DEFAULT_RETRY_SECONDS = 5

_STATUSES = {
    Cause.BAD_REQUEST: HTTPStatus.BAD_REQUEST,
    Cause.TOO_LONG: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Cause.TOO_FAST: HTTPStatus.TOO_MANY_REQUESTS,
    Cause.HUB_FULL: HTTPStatus.SERVICE_UNAVAILABLE,
    Cause.STORAGE: HTTPStatus.SERVICE_UNAVAILABLE,
    Cause.NO_TABLE: HTTPStatus.NOT_FOUND,
}


@dataclass(frozen=True, slots=True)
class Request:
    """The path and query are percent-decoded, and the keys of `headers` are in lower case."""

    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]

    def header(self, name: str) -> str:
        """Empty if there is none. The values of a repeated header are joined by commas."""
        return self.headers.get(name.lower(), "")

    def header_list(self, name: str) -> list[str]:
        """The items of a comma-separated header, in order."""
        return [item for part in self.header(name).split(",") if (item := part.strip())]


@dataclass(frozen=True, slots=True)
class Response:
    """The codec adds the length, the date and the security headers."""

    status: HTTPStatus
    headers: Mapping[str, str]
    body: bytes = b""

    @classmethod
    def error(
        cls, status: HTTPStatus, message: str, headers: Mapping[str, str] | None = None
    ) -> Self:
        headers = {"Content-Type": "text/plain; charset=utf-8", **(headers or {})}
        return cls(status, headers, f"{message}\n".encode())

    @classmethod
    def from_refusal(cls, refusal: Refused, headers: Mapping[str, str] | None = None) -> Self:
        status = _STATUSES.get(refusal.cause, HTTPStatus.FORBIDDEN)
        # A status is too coarse, and may be a proxy's: the page stops trying only for a ban.
        headers = {"Refusal-Cause": refusal.cause.value, **(headers or {})}
        if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            seconds = ceil(refusal.retry_after or DEFAULT_RETRY_SECONDS)
            headers = {"Retry-After": str(seconds), **headers}
        return cls.error(status, refusal.message, headers)
