"""HTTP/1.1 without I/O, by way of h11."""

from email.utils import formatdate
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

import h11

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby import Cause, Refused

MAX_HEAD_BYTES = 16 * 1024

_HEAD_TOO_LONG = f"Headers are limited to {MAX_HEAD_BYTES} bytes."
_STANDARD_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "gamehub",
}


class HttpCodec:
    """The server's side of one connection. Each request is answered before the next is popped."""

    def __init__(self) -> None:
        self._h11 = h11.Connection(h11.SERVER, max_incomplete_event_size=MAX_HEAD_BYTES)
        self._buffered = 0
        self._omit_body = False

    def __bool__(self) -> bool:
        return self._buffered > 0

    @property
    def upgraded(self) -> bool:
        return self._h11.our_state is h11.SWITCHED_PROTOCOL

    @property
    def must_close(self) -> bool:
        return self._h11.our_state is h11.MUST_CLOSE

    @property
    def trailing_data(self) -> bytes:
        """What has arrived behind the last request."""
        return self._h11.trailing_data[0]

    def feed(self, data: bytes) -> None:
        if data:  # h11 takes an empty read for the end of the stream.
            self._h11.receive_data(data)
            self._buffered += len(data)

    def pop(self) -> Request | None:
        event = self._next_event()
        if not isinstance(event, h11.Request):
            return None
        self._omit_body = event.method == b"HEAD"
        before, self._buffered = self._buffered, len(self.trailing_data)
        # h11 limits only a head that is still incomplete.
        if before - self._buffered > MAX_HEAD_BYTES:
            raise Refused(Cause.TOO_LONG, _HEAD_TOO_LONG)
        request = _decode(event)
        if request.header("Transfer-Encoding") or int(request.header("Content-Length") or 0):
            raise Refused(Cause.TOO_LONG, "This hub takes no request bodies.")
        return request

    def encode(self, response: Response, now: float) -> bytes:
        """A client that is being sent away need not have asked, if the response says to close."""
        head = _head(response, now)
        data = self._h11.send(head)
        if isinstance(head, h11.InformationalResponse):
            return data
        if not self._omit_body:
            data += self._h11.send(h11.Data(response.body))
        data += self._h11.send(h11.EndOfMessage())
        if self._h11.our_state is h11.DONE:
            self._next_event()  # The end of the request's empty body, which an upgrade can skip.
            self._h11.start_next_cycle()
            self._omit_body = False
        return data

    def _next_event(self) -> object:
        try:
            return self._h11.next_event()
        except h11.RemoteProtocolError as error:
            # h11 raises it from a method of its own: a cycle that would hold every caller's frame.
            error.__traceback__ = None
            if error.error_status_hint == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
                raise Refused(Cause.TOO_LONG, _HEAD_TOO_LONG) from None
            raise Refused(Cause.BAD_REQUEST, "That is not a valid HTTP request.") from None


def _decode(event: h11.Request) -> Request:
    headers: dict[str, str] = {}
    for raw_name, raw_value in event.headers.raw_items():
        name, value = raw_name.decode("ascii").lower(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    path, _, query = event.target.decode("ascii").partition("?")
    fields = dict(parse_qsl(query)) if query else {}
    return Request(event.method.decode("ascii"), unquote(path), fields, headers)


def _head(response: Response, now: float) -> h11.InformationalResponse | h11.Response:
    status, headers = response.status, dict(response.headers)
    kind = h11.InformationalResponse if status < HTTPStatus.OK else h11.Response
    if kind is h11.Response:
        headers |= {**_STANDARD_HEADERS, "Date": formatdate(now, usegmt=True)}
        if status is not HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(response.body))
    fields = [(name.encode(), value.encode()) for name, value in headers.items()]
    return kind(status_code=status, reason=status.phrase, headers=fields)
