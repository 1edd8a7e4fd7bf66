"""The codec."""

import re

import chess
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gamehub.doors.ics.wire import text
from gamehub.doors.ics.wire.handles import MAX_HANDLE_LENGTH, handle_of, name_of
from gamehub.doors.ics.wire.moves import MOVE, to_uci
from gamehub.doors.ics.wire.telnet import MAX_LINE_BYTES, Line, OptionRequest, TelnetReader
from gamehub.doors.ics.wire.terms import to_hub_terms
from gamehub.games.chess import ChessPosition
from gamehub.games.interface import Level
from gamehub.lobby import Cause, Said, Scope, bot_name, check_name
from tests.support.lobby import refusal

TELNET = b"a\xff\xfd\x01da\r\n\xff\xf4\xff\xfd\x0ae\xff\xfb\xff4\r\0\xff\xffwho\n"
# White can promote, castle either way, and take on c4 with a pawn or a bishop.
BUSY = "7k/P7/8/8/2p5/1P1B1N2/8/RN2K2R w KQ - 0 1"


def read(*chunks):
    reader, messages = TelnetReader(), []
    for chunk in chunks:
        reader.feed(chunk)
        messages += iter(reader.pop, None)
    return messages


@pytest.mark.parametrize("cut", range(len(TELNET)))
def test_telnet_s_commands_are_taken_out_at_any_packet_boundary(cut):
    messages = read(TELNET[:cut], TELNET[cut:])
    messages.remove(OptionRequest(10))
    assert messages == [Line(b"ada"), Line(b"e4"), Line(b"who")]


def test_a_line_is_limited():
    assert refusal(read, b"x" * MAX_LINE_BYTES) is Cause.TOO_LONG


def test_text_that_is_not_utf_8_is_latin_1():
    assert Line("é".encode()).text() == Line(b"\xe9").text() == "é"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["guest", "Xq", "xQ", *"aqzB019_./-"]), min_size=1).map("".join))
@example("_abcdefghijklmno")
@example("/" * 16)
@example("a" + "/" * 15)
@example("guestbed")
@example("beaXqDIW")
@example("medium-bot2")
def test_a_handle_is_letters_and_leads_back_to_its_name(name):
    name = name[:16]
    handle = handle_of(name)
    assert handle.isascii()
    assert handle.isalpha()
    assert len(handle) <= MAX_HANDLE_LENGTH
    assert name_of(handle) == name
    assert name_of(handle.swapcase()).lower() == name.lower()


def test_handles_do_not_change():
    names = ["Ada", "bea_2", "guest-120", "hard-bot"]
    assert list(map(handle_of, names)) == ["Ada", "beaXqDIW", "GuestBCA", "hardbot"]


@pytest.mark.parametrize("word", ["ada", "bea_2", "Maxq", "xq", "aXqZZZZZZ", "é", ""])
def test_a_word_that_is_no_handle_is_a_name(word):
    assert name_of(word) == word


@pytest.mark.parametrize("level", Level)
def test_nobody_can_take_a_bot_s_handle(level):
    assert name_of(handle_of(bot_name(level))) == bot_name(level)
    assert refusal(check_name, handle_of(bot_name(level))) is Cause.BAD_NAME


@pytest.mark.parametrize(
    "pattern",
    [
        *("<12> ", "<b1> ", "<pf> 1", "{Game 1", "fics% ", "login:", "password:", "#@#"),
        *("Creating: ", "Challenge: ", " tells you: ", " says: ", "Illegal move", "clock paused"),
        *("offers you a draw", "would like to take back", "from observation list", "vs. b --- "),
        *("root(1): ", ": Command not found.", "added 9 seconds to", "still have time"),
    ],
)
@pytest.mark.parametrize("form", ["{}", "{0}{0}", "<{}>", "é {}", "x" * 395 + "{}"])
def test_chat_holds_nothing_that_a_client_acts_on(pattern, form):
    hidden = f"{pattern[:2]}é{pattern[2:]}"  # eboard leaves out all that is not ASCII.
    for forgery in (form.format(pattern), form.format(hidden)):
        sent = text.encode_chat(Said(Scope.ROOM, "a", forgery)).removesuffix(text.PROMPT)
        assert pattern not in sent.decode("ascii", "ignore")
        assert pattern not in text.remark(forgery).encode().decode("ascii", "ignore")


@pytest.mark.parametrize("pattern", ["Illegal move", "offers you a", "Black Strength :"])
def test_xboard_makes_no_such_phrase_by_joining_a_wrapped_line(pattern):
    """It puts a space at the join if there is none."""
    run_together = "".join(pattern.rsplit(" ", 1))
    for width in range(70, 100):
        sent = text.remark(f"{'é' * width} {run_together}{'y' * 300}")
        assert pattern not in re.sub(r" ?\r\n\\   ", " ", sent)


def test_a_phrase_is_defused_at_no_cost_to_the_rest_of_its_line():
    assert text.defuse("Игорь says: да") == "Игорь s_ays: да"


@pytest.mark.parametrize("said", ["I would like to play, 50% of the time", "é <3 :-) a vs. b"])
def test_ordinary_chat_is_left_alone(said):
    assert text.defuse(said) == said


@pytest.mark.parametrize("said", ["x" * 512, "😀" * 128, "a b " * 128])
def test_no_line_fills_xboard_s_buffer(said):
    sent = text.encode_chat(Said(Scope.PRIVATE, "/" * 16, said))
    assert max(map(len, sent.split(b"\r\n"))) <= text.MAX_LINE_BYTES
    assert said in sent.decode().replace(f"\r\n{text.CONTINUATION}", "")


@pytest.mark.parametrize(
    ("meant", "typed"),
    {
        "b3b4": "b3b4 B3-B4 b4 Pb4",
        "b3c4": "bc4 bxc4 b3xc4",
        "d3c4": "Bc4 Bxc4 BC4",
        "d3e4": "be4",
        "f3d2": "Nfd2 nfd2 N3d2 Nf3-d2",
        "e1g1": "o-o O-O 0-0 oo e1g1",
        "e1c1": "o-o-o OOO 0-0-0+",
        "a7a8r": "a8 a7a8 a8=R a7a8r",
        "a7a8n": "a8=N a8n a7a8=n a7-a8=N",
        "a7a8b": "a8b a7a8b a8=B",
    }.items(),
)
def test_moves_in_every_notation(meant, typed):
    found = {to_uci(MOVE.fullmatch(each), ChessPosition(BUSY), "r") for each in typed.split()}
    assert found == {meant}


@pytest.mark.parametrize(("typed", "meant"), [("B4h3", "g4h3"), ("B2h3", "g2h3"), ("B2b4", "b2b4")])
def test_a_rank_tells_two_bishops_apart(typed, meant):
    position = ChessPosition("8/2k5/8/8/6B1/8/1P1B2B1/K7 w - -")
    assert to_uci(MOVE.fullmatch(typed), position, "q") == meant


@pytest.mark.parametrize(
    ("fen", "typed"),
    [(BUSY, "Nd2"), (BUSY, "Qd4"), (chess.STARTING_FEN, "e5"), ("k7/8/8/8/8/8/8/K3R3 w - -", "oo")],
)
def test_a_move_that_names_no_one_piece_is_refused(fen, typed):
    assert refusal(to_uci, MOVE.fullmatch(typed), ChessPosition(fen), "q") is Cause.ILLEGAL_MOVE


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        *(("", "2+12"), ("5", "5+0"), ("0 0", ""), ("untimed", ""), ("0 2", "0.167+2")),
        *(("5 3 u w m f 0-9999", "casual seat=1 5+3"), ("3 0 rated Black auto", "seat=2 3+0")),
        *(("3d private", "3d private"), ("1+1", "1+1")),
    ],
)
def test_terms(words, terms):
    assert to_hub_terms(words, 2, 12) == terms


@pytest.mark.parametrize("words", ["5 0 crazyhouse", "wild fr", "5 0 3 0"])
def test_terms_that_the_hub_does_not_have(words):
    assert refusal(to_hub_terms, words, 2, 12) is Cause.BAD_REQUEST
