"""The built-in doors."""

from gamehub.doors.ggz import GgzDoor
from gamehub.doors.ggz.wire.dialects import Protocol6, Protocol10
from gamehub.doors.ics import IcsDoor
from gamehub.doors.mchess import MchessDoor
from gamehub.doors.relay import RelayDoor
from gamehub.doors.web import WebDoor

mchess = MchessDoor()
ggz6 = GgzDoor(Protocol6(), "tcp:5686")
ggz10 = GgzDoor(Protocol10(), "tcp:5688")
relay = RelayDoor("relay", ("tcp:2308",), follows_page=False)
relay_page = RelayDoor("relay_page", (), follows_page=True)
web = WebDoor()
ics = IcsDoor()
