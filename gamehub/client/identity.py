"""What a client remembers from one connection to the next, in order to come back as itself."""

from contextlib import suppress

from gamehub.lobby import (
    Cause,
    Refused,
    Topic,
    first_word,
    is_guest_name,
    new_password,
    split_passwords,
)


class Identity:
    def __init__(self, name: str | None) -> None:
        self.name = name
        """The last one that the player chose, rather than the hub."""
        self.password: str | None = None
        self.requested_name = name
        """The one that a refusal of a name is about."""
        self.logging_in = False
        """The hub has yet to answer the login that `commands_to_return` made."""
        self._present_name = ""
        self._token: str | None = None
        self._resuming = False
        self._asked_to_be_guest = False
        self._typed_passwords: dict[str, str] = {}
        """By name. They count once the hub has accepted them."""
        self._new_password: str | None = None

    def typed(self, line: str) -> None:
        command, rest = first_word(line)
        match [command.lower(), *rest.split(maxsplit=1)]:
            case ["/login" | "/register", name, password]:
                self.requested_name = name
                self._typed_passwords[name.lower()] = password
            case ["/name", name]:
                self.requested_name, self._asked_to_be_guest = name, True
            case ["/resume", _]:
                self._asked_to_be_guest = True
            case ["/password", _, _]:
                with suppress(Refused):  # The hub will say what is wrong.
                    self._new_password = new_password(split_passwords(rest)[1])

    def named(self, name: str) -> None:
        self._present_name = name
        # Every connection begins as guest-N, which says nothing of who the player is.
        if not is_guest_name(name) and name.lower() != (self.name or "").lower():
            self.name = name
            if self._asked_to_be_guest:  # An account that the operator renames keeps its password.
                self.password = None

    def token_issued(self, token: str) -> None:
        """Only a guest gets one. After `/resume`, that may be a guest with no chosen name."""
        self._token, self.password = token, None
        self.name = None if is_guest_name(self._present_name) else self._present_name

    def informed(self, topic: str) -> None:
        match topic:
            case Topic.LOGGED_IN | Topic.REGISTERED:
                key = self._present_name.lower()
                self.password, self._token = self._typed_passwords.pop(key, self.password), None
                self._asked_to_be_guest = False
            case Topic.PASSWORD_CHANGED:
                self.password = self._new_password
            case Topic.ACCOUNT_DELETED:
                self.password = None
            case Topic.NAME:
                self._resuming = self.logging_in = False

    def refused(self, cause: str) -> bool:
        """Returns whether the player should be told. A token that has expired is no news."""
        resuming, self._resuming = self._resuming, False
        if resuming and cause == Cause.NO_TABLE:
            self._token = None
            return False
        return True

    def commands_to_return(self) -> list[str]:
        """For a nameless guest's connection. The answer to the last is a `Topic.NAME`."""
        self._typed_passwords.clear()
        self.requested_name = self.name
        self.logging_in = self.password is not None
        if self.logging_in:
            return [f"/login {self.name} {self.password}", "/name"]
        rename = "/name" if self.name is None else f"/name {self.name}"
        self._resuming = self._token is not None
        # The token goes first, since the hub holds the name for whoever has it.
        return [f"/resume {self._token}", rename] if self._resuming else [rename]
