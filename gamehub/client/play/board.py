"""The board on the screen, with its cursor."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from gamehub.client.play.drawing import ROWS, ZONE, Layout, draw
from gamehub.client.play.view import Game, Square, Stage, View

CHAT_COLUMNS = 28
OTHER_ROWS = 3


class BoardView(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(0, -1)", show=False),
        Binding("down,j", "step(0, 1)", show=False),
        Binding("left,h", "step(-1, 0)", show=False),
        Binding("right,l", "step(1, 0)", show=False),
        Binding("enter,space", "pick", show=False),
    ]

    @dataclass
    class Picked(Message):
        square: Square

    def __init__(self, view: View) -> None:
        super().__init__()
        self._view = view
        self.cursor = (0, ROWS - 1)

    @property
    def geometry(self) -> Layout:
        width, height = self.screen.size
        game, name = self._view.game or Game(), self._view.name
        return Layout.fitting(game, name, width - CHAT_COLUMNS, height - OTHER_ROWS)

    def home(self) -> None:
        """Put the cursor in the player's own zone."""
        geometry, game = self.geometry, self._view.game or Game()
        on_left = geometry.quadrant(0, ROWS - 1) == game.seat_of(self._view.name)
        self.cursor = (2 if on_left else geometry.columns - ZONE + 1, ROWS - 3)

    def render(self) -> Text:
        shown = self.has_focus and self._view.stage is Stage.PLAYING
        return draw(self._view.game or Game(), self.geometry, self.cursor if shown else None)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.geometry.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.geometry.height

    def on_click(self, event: events.Click) -> None:
        if (place := self.geometry.place_at(event.x, event.y)) is not None:
            self.cursor = place
            self.action_pick()

    def action_step(self, across: int, down: int) -> None:
        column, row = self.cursor
        self.cursor = ((column + across) % self.geometry.columns, (row + down) % ROWS)
        self.refresh()

    def action_pick(self) -> None:
        self.refresh()
        self.post_message(self.Picked(self.geometry.square(*self.cursor)))
