"""A GGZ client's picture of the hub. Whatever would break a real client fails an assertion."""

from dataclasses import dataclass


@dataclass
class Table:
    status: int
    description: str
    seats: list  # (type, name)
    spectators: dict


def _seats(table):
    for seat in table.iter("SEAT"):
        assert 0 <= int(seat.get("NUM")) < int(table.get("SEATS"))
        yield int(seat.get("NUM")), (seat.get("TYPE"), seat.text or "")


def _spectators(table):
    return {int(seat.get("NUM")): seat.text for seat in table.iter("SPECTATOR")}


def _table(element):
    seats = [seat for _, seat in sorted(_seats(element))]
    assert len(seats) == int(element.get("SEATS"))
    return Table(int(element.get("STATUS")), element.findtext("DESC"), seats, _spectators(element))


class Lists:
    def __init__(self):
        self.own_name = None
        self.rooms, self.games = {}, {}
        self.enter(None)

    def enter(self, room):
        self.room = room
        self.players, self.tables = {}, {}
        self._listed_players = False

    def engine_of(self, room):
        return self.games[self.rooms[room].get("GAME")].find("PROTOCOL").get("ENGINE")

    def own_table(self):
        seat = ("player", self.own_name)
        return next(number for number, table in self.tables.items() if seat in table.seats)

    def can_join(self, number):
        """ggz-gtk does not ask otherwise."""
        return any(kind in ("open", "reserved") for kind, _ in self.tables[number].seats)

    def read(self, element):
        if element.tag == "RESULT":
            assert element.get("ACTION")
            for listing in element.iter("LIST"):
                self._list(listing)
        elif element.tag == "MOTD":
            assert element.text
        elif element.tag == "UPDATE" and element.attrib["TYPE"] != "room":
            assert element.get("ROOM") == self.room
            update = {"player": self._update_player, "table": self._update_table}
            (body,) = element
            update[element.get("TYPE")](element.attrib["ACTION"], body)

    def _list(self, listing):
        match listing.attrib["TYPE"]:
            case "room":
                assert [int(room.get("ID")) for room in listing] == list(range(len(listing)))
                self.rooms = {room.get("NAME"): room for room in listing}
            case "game":
                assert all({"PLAYERS", "BOTS"} <= g.find("ALLOW").attrib.keys() for g in listing)
                self.games = {game.get("ID"): game for game in listing}
            case "player":
                assert listing.get("ROOM") == self.room
                self.players = {player.get("ID"): dict(player.attrib) for player in listing}
                assert len(self.players) == len(listing)
                self._listed_players = True
            case "table":
                assert listing.get("ROOM") == self.room
                self.tables = {int(table.get("ID")): _table(table) for table in listing}
                assert len(self.tables) == len(listing)

    def _update_player(self, action, player):
        name = player.get("ID")
        if action == "add":
            assert name != self.own_name or self._listed_players, "it would list itself twice"
            assert name not in self.players, f"{name} would be listed twice"
            self.players[name] = dict(player.attrib)
        elif name not in self.players:
            assert not self._listed_players, f"{action} for the unknown player {name}"
        elif action == "delete":
            del self.players[name]
        else:
            self.players[name].update(player.attrib)

    def _update_table(self, action, element):
        number = int(element.get("ID"))
        if action == "add":
            assert number not in self.tables, f"table {number} would be listed twice"
            self.tables[number] = _table(element)
            return
        assert number in self.tables, f"{action} for the unknown table {number} disconnects"
        table = self.tables[number]
        match action:
            case "delete":
                del self.tables[number]
            case "status":
                table.status = int(element.get("STATUS"))
            case "desc":
                table.description = element.findtext("DESC")
            case "join" | "seat":
                table.spectators |= _spectators(element)
                for index, seat in _seats(element):
                    table.seats[index] = seat
            case "leave":
                for index in _spectators(element):
                    del table.spectators[index]
                for index, _ in _seats(element):
                    table.seats[index] = ("open", "")
