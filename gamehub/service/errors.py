"""Failing to start."""

from gamehub.lobby import one_line


class StartupError(SystemExit, Exception):
    """Ends the process with one line and status 1.

    Being an `Exception` too, it makes twistd remove its pidfile and tell a waiting parent.
    """

    def __init__(self, message: str, permanent: bool = False) -> None:
        self.permanent = permanent
        """Starting again will not help until the operator has changed something."""
        self.message = one_line(message)
        super().__init__(f"gamehub: {self.message}")
