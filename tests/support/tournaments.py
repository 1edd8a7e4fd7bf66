"""A tournament on a memory hub, among clients that have no wire."""

from tests.support.lobby import OPENING, guest, play, register

NAMES = ["ada", "bob", "cyd", "dee", "eve", "fay", "gus", "hal", "ivy"]


class Club:
    """`org` has organised the tournament, and the first `size` of `NAMES` have entered it."""

    def __init__(self, hub, size=4, settings="swiss chess 5+3 rounds=3", enter=register):
        self.hub = hub
        self.org = register(hub, "org")
        self.org.say(f"/tournament new {settings}")
        self.number = max(each.number for each in hub.context.tournaments.directory)
        self.people = {}
        for name in NAMES[:size]:
            self.add(enter(hub, name))

    def __getitem__(self, name):
        return self.people[name]

    @property
    def event(self):
        directory, origin = self.hub.context.tournaments.directory, self.org.origin
        return self.org.run(lambda: directory.get(self.number, origin))

    def add(self, person):
        self.people[person.player.name] = person
        person.say(f"/tournament join {self.number}")
        return person

    def line(self, action):
        verb, _, rest = action.partition(" ")
        return f"/tournament {verb} {self.number} {rest}"

    def order(self, action):
        self.org.say(self.line(action))
        return self

    def refused(self, action, who=None):
        return (who or self.org).refused(self.line(action))

    def entry(self, name):
        return next(entry for entry in self.event.entries.values() if entry.name == name)

    def board_of(self, name):
        return self.event.playing.get(self.entry(name))

    def players_of(self, board):
        return [self.people[entry.name] for entry in board.entries]

    def finish(self, board, loser=1):
        players = self.players_of(board)
        play(*players, OPENING)
        players[loser].say("/resign")

    def play_round(self):
        """White wins every game, and the pause goes by."""
        for board in self.event.undecided():
            self.finish(board)
        self.hub.advance(self.event.settings.pause)

    def export(self, extension):
        files, event = self.hub.context.tournaments.files, self.event
        return self.org.run(lambda: files.export(self.org.origin, event, extension)).text

    def points(self):
        lines = self.org.answer(self.line("standings"))
        return {name: float(points) for name, points in map(str.split, lines)}


def guest_club(hub, *arguments):
    return Club(hub, *arguments, enter=guest)
