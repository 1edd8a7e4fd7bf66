"""What a client sets with ``set`` and ``iset``."""

from dataclasses import dataclass, field

from gamehub.doors.ics.wire.boards import Format
from gamehub.lobby import Cause, Refused

SWITCHES = {
    "ms": False,
    "block": False,
    "pendinfo": False,
    "seekinfo": False,
    "seekremove": False,
    "seek": True,
    "shout": True,
    "chanoff": False,
}
"""With their defaults."""

_VALUES = {"1": True, "on": True, "true": True, "0": False, "off": False, "false": False}


@dataclass(slots=True)
class Variables:
    switches: dict[str, bool] = field(default_factory=SWITCHES.copy)
    format: Format = Format(style12=False, milliseconds=False)  # noqa: RUF009 (it is a tuple)
    time: int = 5
    inc: int = 3
    promote: str = "q"

    def set(self, name: str, value: str) -> str | None:
        """Returns the answer. Clients set many that mean nothing here, and those get none."""
        if name == "style":
            style12 = _number(value) == 12
            self.format = self.format._replace(style12=style12)
            return f"Style {12 if style12 else 1} set."
        if name in ("time", "inc"):
            setattr(self, name, _number(value))
            return f"Default {name} set to {_number(value)}."
        if name not in SWITCHES:
            return None
        if value and value not in _VALUES:
            raise Refused(Cause.BAD_REQUEST, f"The value of {name} is 0 or 1.")
        self.switches[name] = on = _VALUES.get(value, not self.switches[name])
        self.format = self.format._replace(milliseconds=self.switches["ms"])
        return f"{name} {'set' if on else 'unset'}."

    def describe(self) -> str:
        numbers = {"style": 12 if self.format.style12 else 1, "time": self.time, "inc": self.inc}
        return "  ".join(f"{name}={int(n)}" for name, n in (numbers | self.switches).items())


def _number(value: str) -> int:
    if not (value.isdecimal() and len(value) < 5):
        raise Refused(Cause.BAD_REQUEST, "That variable takes a number below 10000.")
    return int(value)
