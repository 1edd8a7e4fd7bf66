import pytest

from gamehub.service.plain_text import plain_line


@pytest.mark.parametrize(
    "text",
    [
        "\x1b[1;31mClub\x1b[0m night",
        "\x1b[38:2::255:0:0mCl\x9b4mub\x1b(B\x1b[m night\x1b[?25h",
        "\x1b]8;;https://example.com\x1b\\Club\x1b]8;;\x07 night",
        "\x0304,12Cl\x02ub\x03 night\x0f",
    ],
)
def test_colour_codes_go_whole(make_hub, text):
    lobby = make_hub(name=text, motd=f"\x1b[2J\n{text}\n{text}\n\x1b[0m").lobby
    assert (lobby.name, lobby.motd) == ("Club night", "Club night\nClub night")


def test_text_that_only_looks_like_them_stays():
    assert plain_line("[1;31m] 04,12 über") == "[1;31m] 04,12 über"
