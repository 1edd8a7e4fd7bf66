"""One connection: first a login, and then a session."""

from zope.interface import implementer

from gamehub.doors.ics.context import IcsContext
from gamehub.doors.ics.session import commands
from gamehub.doors.ics.session.client import IcsSession
from gamehub.doors.ics.session.login import Login, welcome
from gamehub.doors.ics.wire import text
from gamehub.doors.ics.wire.telnet import Message, OptionRequest, TelnetReader
from gamehub.games.chess import Chess
from gamehub.games.interface import IGame
from gamehub.lobby import (
    Capabilities,
    Event,
    IAnnouncer,
    IClient,
    Refused,
    Session,
    Welcomed,
)
from gamehub.net.connection import Connection


@implementer(IClient)
class IcsConnection(Connection[Message]):
    capabilities = Capabilities(
        "ics", shows_takebacks=True, changes_seat=True, hears_room_at_table=True, reconnects=True
    )
    speaks_first = True

    def __init__(self, context: IcsContext) -> None:
        super().__init__(context.network, self.capabilities.door, TelnetReader())
        self.announcer: IAnnouncer = context.chat
        self._context = context
        self._state: Login | IcsSession | None = None

    def opened(self) -> None:
        self.expect_login()
        self._state = Login(self._context.lobby, self, self, self._logged_in)
        self._state.greet()

    def closed(self) -> None:
        state, self._state = self._state, None
        if isinstance(state, IcsSession):
            state.closed()

    def handle(self, message: Message) -> None:
        if isinstance(message, OptionRequest):
            self.wire.send(message.refusal())
        elif isinstance(self._state, IcsSession):
            self.wait_for(commands.run(self._state, message.text()))
        elif self._state is not None:
            self.wait_for(self._state.handle(message))

    def refuse(self, refusal: Refused) -> None:
        if self._state is not None:
            self._state.refuse(refusal)

    def farewell(self, refusal: Refused) -> None:
        self.wire.send(text.lines(text.refusal(refusal), ""))

    def can_show(self, game: IGame, watching: bool) -> bool:
        return game.key == Chess.key

    def notify(self, event: Event) -> None:
        if isinstance(self._state, IcsSession):
            if isinstance(event, Welcomed):
                self.welcomed(self._state.session)
            self._state.notify(event)

    def dismiss(self, reason: Refused) -> None:
        self.expel(reason)

    def _logged_in(self, session: Session) -> None:
        self._state = IcsSession(self._context, self, session)
        person = self._context.people.person(session.player)
        self._state.output.write(*welcome(person, self._context.lobby.motd))
