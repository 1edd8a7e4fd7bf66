"""Which of its proofs a `Hello` comes in by."""

from twisted.internet.defer import Deferred

from gamehub.doors.web.protocol.requests import Hello
from gamehub.lobby import IClient, Lobby, Refused, Session, is_guest_name


def open_session(
    lobby: Lobby, client: IClient, hello: Hello, visit: str | None
) -> Session | Deferred[Session]:
    logins, name = lobby.logins, hello.name or ""
    if hello.password is not None:
        enter = logins.register if hello.register else logins.log_in
        return Deferred.fromCoroutine(enter(client, name, hello.password))
    if visit is not None and (session := logins.take_up(client, visit, hello.heard)):
        return session
    if hello.session is not None:
        return logins.log_in_by_token(client, name, hello.session)
    # A name that the hub gave out is never given again.
    wanted = None if is_guest_name(name) else hello.name
    if hello.secret is not None or not hello.token:
        return logins.guest(client, wanted, hello.secret)
    try:
        return logins.guest(client, wanted, hello.token)
    except Refused:  # Whoever shows a `token` is let in, though their name has been taken since.
        return logins.guest(client, None, hello.token)
