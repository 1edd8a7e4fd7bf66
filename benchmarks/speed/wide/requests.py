"""What players ask of the hub, through every door. Pairs of them go through each list of steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from benchmarks.speed.loop import Script
from benchmarks.speed.material import random_game
from benchmarks.speed.peers import ROOMS, Ggz10, Peer, Web
from benchmarks.speed.wide import admin
from benchmarks.speed.wide.survey import Survey
from benchmarks.speed.wide.tournaments import NUMBERS
from benchmarks.speed.work import Game, chat
from gamehub.lobby import new_secret

PAIRS = 12
TOKEN = rb'(?:resume |"token":")([\w-]{%d})' % len(new_secret())
GGZ = ("ggz6", "ggz10")
NOT_GGZ = ("mchess", "relay", "web", "ics")
"""A GGZ client goes to a table only by its own launch and join."""


@dataclass(frozen=True)
class Step:
    row: str
    line: str
    """Commands. They may name the {host}, the {guest}, the door's {game} and an absent {member}."""
    answer: str
    """A pattern."""
    by: str = "host"
    to: str = ""
    """Who is sent the answer, if not the one who asks."""
    doors: tuple[str, ...] = GGZ + NOT_GGZ
    web: Mapping[str, object] = field(default_factory=dict)
    """The request that the page sends in place of the command."""
    pairs: int = PAIRS


def _web(row: str, **request: object) -> Step:
    return Step(row, "", "", doors=("web",), web=request)


IN_THE_LOBBY = (
    Step("/who", "/who", "There are more", web={"type": "find", "start": ""}),
    Step("Find a name", "/who veteran", "Online", web={"type": "find", "start": "veteran"}),
    Step("/tables", "/tables", "There are more"),
    Step("ICS who", "who", "Players Displayed", doors=("ics",)),
    Step("ICS games", "games", "games displayed", doors=("ics",)),
    Step("ICS sought", "sought", "ads displayed", doors=("ics",)),
    Step("/rules", "/rules {game}", ": .*: "),
    Step("Ratings", "/stats veteran", "at chess", web={"type": "ratings", "name": "veteran"}),
    Step("Leaders", "/top chess", "chess .*rating", web={"type": "leaders", "game": "chess"}),
    Step("History", "/history veteran", "older", web={"type": "history", "name": "veteran"}),
    Step("Export a game", "/pgn 1", " 1-0"),
    _web("Replay a game", type="replay", id=1),
    _web("Try a move in it", type="analyse", id=1, ply=39),
    Step("Private message", "/msg {guest} hello there", "hello there", to="guest"),
    Step("The same, to someone away", "/msg {member} hello", "is away"),
    Step("Ignore", "/ignore {guest}", "You ignore"),
    Step("", "/ignore {guest}", "You hear"),
    Step("Report", "/report {guest} rude", "You have reported", pairs=3),
    Step("Challenge", "/challenge {guest} {game}", "(?i)challenge", to="guest"),
    Step("Decline it", "/decline", "You decline", by="guest"),
    Step("", "/challenge {guest} {game}", "(?i)challenge", to="guest", doors=NOT_GGZ),
    Step("Accept it", "/accept", "{started}", by="guest", doors=NOT_GGZ),
    Step("Abort", "/abort", "(?i)abort", doors=NOT_GGZ),
    Step("Seek", "/play {game} 90+{n}", "You sit|waiting", doors=NOT_GGZ),
    Step("Be paired", "/play {game} 90+{n}", "{started}", by="guest", doors=NOT_GGZ),
    Step("", "/abort", "(?i)abort", doors=NOT_GGZ),
    Step("Enter a tournament", "/tournament join {event}", "You are in"),
    Step("Tournaments", "/tournament list", "Tournament 1", web={"type": "tournaments"}),
    Step("Standings, and /name", "/tournament standings {event}; /name", "You are {host}"),
    Step("Leave a tournament", "/tournament leave {event}", "You have left"),
)
IN_A_GAME = (
    Step("Offer a draw", "/draw", "offers.* a draw", to="guest"),
    Step("Decline a draw", "/decline", "declines the draw", by="guest", to="host"),
    Step(
        "Ask for a takeback", "/takeback", "take ?back", to="guest", doors=("mchess", "web", "ics")
    ),
    Step("Grant it", "/accept", "taken back", by="guest", doors=("mchess", "web", "ics")),
    Step("Resign", "/resign", "resign", by="guest", to="host"),
    Step("Offer a rematch", "/rematch", "rematch|Challenge", to="guest"),
    Step("", "/decline", "You decline", by="guest"),
)
AS_A_MEMBER = (
    Step("/games", "/games", "to move|your move"),
    Step("/whois", "/whois {guest}", "127.0.0.1", web={"type": "whois", "name": "{guest}"}),
    Step("/reports", "/reports", "rude", web={"type": "oversee"}),
    Step("/bans", "/bans", "is banned"),
    Step("/mute an account", "/mute {member} 1h", "Muted"),
    Step("/unmute", "/unmute {member}", "Lifted"),
    Step("/ban a network", "/ban 192.0.2.{n}/32", "Banned", pairs=3),
    Step("", "/unban 192.0.2.{n}/32", "Lifted", pairs=3),
)


class Door:
    def __init__(self, survey: Survey, kind: type[Peer]) -> None:
        self._survey, self._loop, self._kind = survey, survey.loop, kind
        self._game = "martian" if kind is Ggz10 else kind.games[0]  # Its chess has no spectators.
        self._hosts, self._guests = survey.peers(kind, PAIRS), survey.peers(kind, PAIRS)

    def measure(self) -> None:
        door, everyone = self._kind.door, self._hosts + self._guests
        self._each("Connect and log in", [peer.enter() for peer in everyone])
        self._chat("Room chat, per delivery", "")
        self._chat("Shout, per delivery", "/shout ")
        self._steps(IN_THE_LOBBY, self._hosts)
        if door in GGZ:
            self._lists([peer for peer in everyone if isinstance(peer, Ggz10)])
        self._long_games()
        self._steps(IN_A_GAME, self._hosts)
        self._as_a_member()
        self._each("Log out", list(map(_log_out, everyone)))

    def _chat(self, row: str, prefix: str) -> None:
        """The first line counts the listeners."""
        say, before = partial(chat, self._loop, self._survey.rng, self._hosts[:1]), self._loop.marks
        say(len(self._survey.crowd.idlers), prefix)
        listeners = 0
        while listeners < self._loop.marks - before:
            listeners = self._loop.marks - before
            self._survey.settle()
        self._survey.time(row, self._kind.door, lambda: say(listeners, prefix), listeners)

    def _lists(self, peers: list[Ggz10]) -> None:
        self._each("GGZ: list players", [peer.list("player") for peer in peers])
        self._each("GGZ: enter a room", [peer.go_to(ROOMS[self._game]) for peer in peers])
        self._each("GGZ: list tables", [peer.list("table") for peer in peers])

    def _long_games(self) -> None:
        survey, kind, hosts, guests = self._survey, self._kind, self._hosts, self._guests
        self._each("Open a table", [host.open(self._game) for host in hosts])
        tokens: dict[Peer, str] = {}
        for host in hosts:
            self._loop.start(_note_token(host, tokens))
        self._each("Join, and start", list(map(kind.join, guests, hosts)))
        moves = random_game(survey.rng, self._game, survey.size.plies(self._game))
        games = [Game(pair, moves) for pair in zip(hosts, guests, strict=True)]
        for _ in moves:
            self._loop.run(*(game.step([]) for game in games))
        if kind.door != "ggz6":
            watchers = survey.peers(kind, PAIRS)
            self._loop.run(*(peer.enter(ROOMS[self._game]) for peer in watchers))
            self._each("Watch a game", list(map(kind.watch, watchers, hosts)))
            for peer in watchers:
                peer.close()
        self._each("Log in again, and resume it", [_resume(host, tokens[host]) for host in hosts])

    def _as_a_member(self) -> None:
        """One with several games by correspondence, and a moderator's powers."""
        survey = self._survey
        (member,), (rival,) = survey.peers(self._kind, 1), survey.peers(Web, 1)
        for peer in (member, rival):
            self._loop.run_in_turn([peer.enter(), peer.register()])
        admin.order(survey, f"grant-moderator {member.name}")
        tables: list[int] = []
        for _ in range(4 * survey.size.factor):
            self._loop.run(_correspond(rival, member, self._game, tables))
        self._steps(AS_A_MEMBER, [member] * PAIRS)
        if self._kind.door not in GGZ:
            member.command("/go")
            survey.settle()
            self._each(
                "/go",
                [
                    member.ask(f"/go {tables[n % len(tables)]}", member.started)
                    for n in range(PAIRS)
                ],
            )
        member.close()
        rival.close()

    def _steps(self, steps: tuple[Step, ...], hosts: list[Peer]) -> None:
        for step in steps:
            if self._kind.door in step.doors:
                self._each(step.row, [self._ask(step, n, hosts[n]) for n in range(step.pairs)])

    def _ask(self, step: Step, n: int, host: Peer) -> Script:
        pair = {"host": host, "guest": self._guests[n]}
        words = {role: peer.name for role, peer in pair.items()}
        words |= {"game": self._game, "member": f"m{n}", "n": n, "event": NUMBERS[self._game]}
        words["started"] = "" if host.door in GGZ else host.started.decode()
        asker, listener = pair[step.by], pair[step.to or step.by]
        listener.link.unread = b""
        if step.web and isinstance(asker, Web):
            fill = {k: v.format(**words) for k, v in step.web.items() if isinstance(v, str)}
            yield from asker.request(**{**step.web, **fill})
        else:
            for line in step.line.format(**words).split("; "):
                asker.command(line)
            yield listener.link.expect(step.answer.format(**words).encode())

    def _each(self, row: str, scripts: list[Script]) -> None:
        self._survey.each(row, self._kind.door, scripts)


def _note_token(peer: Peer, tokens: dict[Peer, str]) -> Script:
    found = yield peer.link.expect(TOKEN)
    tokens[peer] = found[1].decode()


def _resume(peer: Peer, token: str) -> Script:
    """The old link stays until then, since not every door holds a guest's seat."""
    if isinstance(peer, Web):  # It shows its secret as it comes in.
        peer.close()
        yield from peer.enter()
        return
    stalled = peer.link, peer.board
    for link in stalled:
        link.may_close = True
    peer.name += "r"
    yield from peer.enter(ROOMS[peer.game])
    if isinstance(peer, Ggz10):
        yield from peer.ask(f"/resume {token}", b"A place is held")
        yield from peer.join(peer)
    else:
        yield from peer.ask(f"/resume {token}", peer.started)
    for link in stalled:
        link.close()


def _log_out(peer: Peer) -> Script:
    peer.close()
    yield from ()


def _correspond(rival: Peer, member: Peer, game: str, tables: list[int]) -> Script:
    asked = yield from rival.ask(f"/challenge {member.name} {game} 3d", rb"at table (\d+)")
    tables.append(int(asked[1]))
    member.command(f"/accept {tables[-1]}")
    yield from member.ask("/name", f"You are {member.name}".encode())
