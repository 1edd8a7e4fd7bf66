import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehub.doors.relay import chess_tui
from gamehub.doors.relay.bare import Leftover, Move, OldChessTui, Quit, RelayReader
from gamehub.doors.relay.lines import Line
from gamehub.lobby import Refused


def read(stream, size, promotes=lambda squares: squares == "b7a8"):
    reader, messages = RelayReader(promotes, max_line_bytes=64), []
    for start in range(0, len(stream), size):
        reader.feed(stream[start : start + size])
        messages += iter(reader.pop, None)
    return messages


@pytest.mark.parametrize("size", range(1, 12))
@pytest.mark.parametrize(
    ("stream", "messages"),
    [
        (b"e2e4b1c3ended", [Move("e2e4"), Move("b1c3"), Quit()]),
        (b"e2e4 \r\nE7E5\0", [Move("e2e4"), Move("e7e5")]),
        (b"b7a8bb2b4", [Move("b7a8b"), Move("b2b4")]),
        (b"b7a8qb7a8qb2b4", [Move("b7a8q"), Move("b2b4")]),
        (b"b7a8\n", [Move("b7a8q")]),
        (b"e6e7q", [Move("e6e7"), Leftover("q")]),
        (b"h2h4HELLO ada\r\n", [Move("h2h4"), Line(b"HELLO ada\r")]),
    ],
)
def test_the_bare_form_reads_the_same_however_it_is_cut(stream, messages, size):
    assert read(stream, size) == messages


@given(st.text("abh178qendlo \n", max_size=30), st.integers(min_value=1, max_value=6))
def test_so_does_nonsense(text, size):
    def outcome(size):
        try:
            return read(text.encode(), size)
        except Refused as refusal:
            return refusal.cause

    assert outcome(size) == outcome(100)


def test_without_a_position_a_b_is_a_bishop_unless_a_rank_follows():
    assert read(b"a7a8bb2b4b4b5", 100, lambda _: None) == [
        Move("a7a8b"),
        Move("b2b4"),
        Move("b4b5"),
    ]


def test_digits_are_the_old_chess_tui():
    with pytest.raises(OldChessTui):
        read(b"6444", 100)


def test_an_endless_line_is_refused():
    with pytest.raises(Refused, match="64 bytes"):
        read(b"hello " + b"x" * 100, 10)


@pytest.mark.parametrize(
    ("earlier", "move", "lost"),
    [
        ("g1f3", "g1f3", True),
        ("g1f3", "f3g1", False),
        ("b7b8q", "b7b8", True),
        ("e1g1", "e1h1", True),
    ],
)
def test_chess_tui_loses_a_move_between_squares_used_before(earlier, move, lost):
    assert chess_tui.loses(["a2a3", earlier], move) is lost
