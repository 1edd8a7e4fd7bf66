"""The screen: a board or the list of games, the chat beside it, and buttons below."""

import asyncio
from contextlib import suppress
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from gamehub.client.address import Address, ClientError
from gamehub.client.devices import device_tokens, keep_device_token
from gamehub.client.identity import Identity
from gamehub.client.play import wording
from gamehub.client.play.actions import ACTIONS, BACK, KEYS, RULES, Action, offered, talk
from gamehub.client.play.board import BoardView
from gamehub.client.play.chat import ChatInput, ChatLog
from gamehub.client.play.link import Link
from gamehub.client.play.view import Stage, View
from gamehub.client.retry import FINAL_CAUSES, Dismissed, retry_delays
from gamehub.client.trust import KeyChanged
from gamehub.doors.mchess.codec import Coded, parse_coded, parse_message, parse_seat
from gamehub.lobby import Cause, Refused, Said, Topic, one_line
from gamehub.streams.martian.frames import encode, encode_square


class ActionButton(Button, can_focus=False):
    def __init__(self, stage: Stage, request: Action) -> None:
        label = Text.assemble((request.key, wording.STRONG), " ", request.label)
        super().__init__(label, compact=True)
        self.stage = stage
        self.request = request


class PlayApp(App[ClientError]):
    """Exits with the error that ended it, if one did."""

    TITLE = "gamehub play"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    # With priority, a key moves the focus before the next is routed, however fast that follows.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "type('/')", priority=True),
        Binding("t", "type('')", priority=True),
        *(Binding(key, f"press({key!r})", priority=True) for key in KEYS),
        Binding("escape", "cancel", priority=True),
        Binding("pageup", "scroll_chat(-1)", priority=True),
        Binding("pagedown", "scroll_chat(1)", priority=True),
    ]

    def __init__(self, address: Address, link: Link, name: str | None) -> None:
        super().__init__()
        self.view = View()
        self._address = address
        self._link: Link | None = link
        self._identity = Identity(name)
        self._dismissed: Dismissed | None = None
        self._table_to_return_to: int | None = None
        self._shown_place: tuple[Stage, int | None] | None = None
        self._shown_games: list[tuple[int, list[str]]] = []
        self._redraw_due = False
        self.board = BoardView(self.view)
        self.games = OptionList(compact=True)
        self.card = Static(wording.rules(), id="card")
        self.chat = ChatLog()
        self.entry = ChatInput()

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="status")
            yield Static(id="place")
        with Horizontal(id="middle"):
            yield self.board
            with Vertical(id="lobby"):
                yield Static(id="heading")
                yield self.games
                yield Static(wording.rules(), id="rules")
            with Vertical(id="side"):
                yield self.card
                yield self.chat
        with Horizontal(id="buttons"):
            for stage, actions in ACTIONS.items():
                yield from (ActionButton(stage, action) for action in actions)
            yield Static(id="keys")
        yield self.entry

    def on_mount(self) -> None:
        self._redraw()
        self.run_worker(self._stay_connected())

    def on_unmount(self) -> None:
        self._hang_up()

    def on_resize(self) -> None:
        self.board.refresh(layout=True)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _focus_moved(self) -> None:
        self._redraw_soon()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("type", "press") or self.focused is not self.entry

    def action_type(self, start: str) -> None:
        self.entry.offer(start or self.entry.value)

    def action_press(self, key: str) -> None:
        for action in offered(self.view):
            if action.key == key:
                self._act(action)

    def action_cancel(self) -> None:
        game = self.view.game
        if self.focused is self.entry:
            self.entry.clear()
            self._focus_stage()
        elif game is not None and game.in_hand is not None and game.turn == self.view.name:
            self._send(encode(b"ABRT"))

    def action_scroll_chat(self, pages: int) -> None:
        self.chat.scroll_pages(pages)

    @on(Button.Pressed)
    def _pressed(self, event: Button.Pressed) -> None:
        if isinstance(event.button, ActionButton):
            self._act(event.button.request)

    @on(BoardView.Picked)
    def _picked(self, event: BoardView.Picked) -> None:
        if self.view.stage is Stage.PLAYING:
            self._send(encode_square(b"MOVE", *event.square))

    @on(OptionList.OptionSelected)
    def _chose_game(self, event: OptionList.OptionSelected) -> None:
        self._send(encode(b"JOIN", event.option.id or ""))

    @on(Input.Submitted)
    def _submitted(self, event: Input.Submitted) -> None:
        line = one_line(event.value)
        self.chat.anchor()
        if line.lower() == "/quit":
            self._send(encode(b"QUIT"))
            self.exit()
        elif line:
            self._identity.typed(line)
            self._send(talk(line))
        if not line or (line.startswith("/") and self.view.stage is Stage.PLAYING):
            self._focus_stage()

    def _act(self, action: Action) -> None:
        if action.frames:
            self._send(action.frames)
        if action.offers:
            self.entry.offer(action.offers)
        if action is RULES:
            self.card.display = not self.card.display
        if action is BACK:
            self.view.game = None
            self._redraw()

    def _send(self, data: bytes) -> None:
        if self._link is None:
            self.chat.add(wording.error("Not sent: the hub is not connected."))
        else:
            self._link.send(data)

    def _hang_up(self) -> None:
        if self._link is not None:
            self._link.close()

    async def _stay_connected(self) -> None:
        while (link := self._link) is not None:
            if link.news is not None:
                self.chat.add(wording.news(link.news))
            if (tokens := device_tokens(self._address)) is not None:
                link.send(encode(b"DEVC", " ".join(tokens)))
            link.send(encode(b"CODE") + b"".join(map(talk, self._identity.commands_to_return())))
            async for frame in link.frames():
                with suppress(Refused):  # A frame that cannot be read is one that is not known.
                    self._received(frame.keyword, one_line(frame.text()))
            self._link = None
            if self._dismissed is not None:
                self.exit(self._dismissed)
                return
            if self._identity.password is not None and self.view.stage is Stage.PLAYING:
                self._table_to_return_to = self.view.table
            self._redraw()
            self._link = await self._reconnect()

    async def _reconnect(self) -> Link | None:
        delays, last_problem = retry_delays(), ""
        while True:
            await asyncio.sleep(next(delays))
            try:
                return await Link.open(self._address)
            except (Dismissed, KeyChanged) as error:
                self.exit(error)
                return None
            except ClientError as error:
                if str(error) != last_problem:
                    self.chat.add(wording.error(str(error)))
                last_problem = str(error)

    def _received(self, keyword: bytes, text: str) -> None:
        self.view.update(keyword, text)
        match keyword:
            case b"NAME":
                self._identity.named(text)
            case b"TOKN":
                self._identity.token_issued(text)
            case b"DEVC":
                keep_device_token(self._address, text)
            case b"MESG":
                message = parse_message(text)
                if isinstance(message, Said):
                    self.chat.add(wording.chat(message))
                else:
                    self._informed(message)
            case b"BARF":
                self._refused(parse_coded(text))
            case b"DUDE":
                self.chat.add(wording.news(text))
            case b"JOIN" | b"NEWG":
                self.chat.add(wording.news(f"You are at {parse_seat(text)[1]}"))
            case b"OVER":
                self.chat.add(wording.result(text))
        self._redraw_soon()

    def _informed(self, info: Coded) -> None:
        self._identity.informed(info.code)
        self.view.informed(info.code)
        if info.code == Topic.NAME:  # The top line shows it already.
            self._return_to_table()
        else:
            self.chat.add(wording.info(info.code, info.text))

    def _return_to_table(self) -> None:
        """The hub brings a player back to a live game, but not to a correspondence game."""
        table, self._table_to_return_to = self._table_to_return_to, None
        if table is not None and self.view.table is None:
            self._send(talk(f"/go {table}"))

    def _refused(self, refusal: Coded) -> None:
        if refusal.code in FINAL_CAUSES and (refusal.final or self._identity.logging_in):
            self._dismissed = Dismissed(refusal.text)
            self._hang_up()
        elif self._identity.refused(refusal.code):
            self.chat.add(wording.error(refusal.text))
        if refusal.code == Cause.NAME_IN_USE:
            self.chat.add(wording.name_may_be_held())
        elif refusal.code == Cause.NAME_REGISTERED and not self.entry.value:
            self.entry.offer(f"/login {self._identity.requested_name} ")

    def _redraw_soon(self) -> None:
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._redraw_due = False
        view, stage = self.view, self.view.stage
        if (stage, view.table) != self._shown_place:
            self._shown_place = stage, view.table
            self._show_stage(stage)
        actions = offered(view)
        for button in self.query(ActionButton):
            button.display = button.stage is stage and button.request in actions
        if view.open_games != self._shown_games:
            self._show_games()
        texts = {
            "#status": wording.status(view) if self._link else wording.reconnecting(),
            "#place": wording.place(view, self._address),
            "#heading": wording.heading(view),
            "#keys": wording.keys(stage),
        }
        for selector, text in texts.items():
            self.query_one(selector, Static).update(text)
        self.entry.placeholder = wording.placeholder(typing=self.focused is self.entry)
        self.board.refresh(layout=True)

    def _show_stage(self, stage: Stage) -> None:
        self.board.display = self.view.game is not None
        self.query_one("#lobby").display = self.view.game is None
        self.card.display &= self.view.game is not None
        self.games.display = stage is Stage.WAITING_AREA
        self.board.home()
        if not self.entry.value:  # Or the rest of a sentence would be taken as keys.
            self._focus_stage()

    def _show_games(self) -> None:
        """The highlight stays with its table, so that Enter joins the one that was meant."""
        chosen = self.games.highlighted_option
        self._shown_games = self.view.open_games
        options = [Option(wording.open_game(n, names), str(n)) for n, names in self._shown_games]
        self.games.set_options(options)
        same = (n for n, option in enumerate(options) if chosen and option.id == chosen.id)
        self.games.highlighted = next(same, 0) if options else None

    def _focus_stage(self) -> None:
        shown = (widget for widget in (self.board, self.games) if widget.display)
        self.set_focus(next(shown, None))
