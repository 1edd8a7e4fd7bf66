"""The `Person` of each door, for the suite that runs over all of them."""

from tests.support.ggz import Ggz6Client, Ggz10Client
from tests.support.ics import IcsClient
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import WebClient

PEOPLE = {
    "mchess": MchessClient,
    "ggz6": Ggz6Client,
    "ggz10": Ggz10Client,
    "relay": NamedClient,
    "web": WebClient,
    "ics": IcsClient,
}
