import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehub.doors.mchess.codec import encode_games
from gamehub.lobby import Refused
from gamehub.streams.martian.frames import Frame, FrameReader, encode, parse_square


@given(
    st.lists(st.tuples(st.binary(min_size=4, max_size=4), st.text(max_size=40))),
    st.integers(min_value=1, max_value=50),
)
def test_frames_survive_any_packet_size(messages, size):
    stream, reader, frames = b"".join(encode(*message) for message in messages), FrameReader(), []
    for start in range(0, len(stream), size):
        reader.feed(stream[start : start + size])
        frames += iter(reader.pop, None)
    assert frames == [Frame(keyword, text.encode()) for keyword, text in messages]


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n", b"\0"])
@pytest.mark.parametrize("square", [b"3 2", b"3,2", b"3, 2"])
def test_a_square_has_several_spellings(square, ending):
    assert parse_square(Frame(b"MOVE", square + ending).text()) == (3, 2)


@pytest.mark.parametrize("text", ["", "32", "3 2 1", "-1 2", "a b", "٣ ٢", "9" * 5000 + " 1"])
def test_anything_else_is_not_a_square(text):
    with pytest.raises(Refused, match="two numbers"):
        parse_square(text)


def test_the_game_list_holds_as_many_whole_games_as_fit():
    frame = encode_games((number, ["a" * 16, "b" * 16]) for number in range(10_000, 20_000))
    games = frame[6:].decode().split(";")
    assert len(games) == 65_536 // 40
    assert {len(game) for game in games} == {39}
