"""What all of the door's connections share."""

from gamehub.doors.ics.feeds.chat import ChatFeed
from gamehub.doors.ics.feeds.games import GameFeeds
from gamehub.doors.ics.feeds.people import People
from gamehub.doors.ics.feeds.seeks import SeekFeed
from gamehub.doors.interface import DoorContext
from gamehub.lobby import Allowance


class IcsContext:
    def __init__(self, context: DoorContext) -> None:
        self.lobby = lobby = context.lobby
        self.commands = context.commands
        self.network = network = context.network
        self.people = people = People(lobby)
        self.games = GameFeeds(people)
        self.seeks = SeekFeed(lobby, network, people)
        self.chat = ChatFeed(network.outbox)
        self.queries = Allowance(lobby.clock, "Too many commands.")
