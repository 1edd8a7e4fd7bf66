"""The operator's own text, made fit for every door."""

import re

from gamehub.lobby import one_line

# A banner from figlet or an IRC server has these. Dropping only the control would leave "[1;31m".
_FORMATTING = re.compile(
    r"""
    (?:\x1b\[|\x9b) [0-?]* [ -/]* [@-~]       # ECMA-48 control sequences, such as colours
    | \x1b\] [^\x07\x1b]* (?:\x07|\x1b\\)     # titles and hyperlinks
    | \x1b [ -/]* [0-~]                       # other escapes, such as the one in tput sgr0
    | \x03 (?:[0-9]{1,2} (?:,[0-9]{1,2})?)?   # IRC's colours
    | [\x02\x0f\x16\x1d\x1f]                  # and its styles
    """,
    re.VERBOSE,
)


def plain_line(text: str) -> str:
    return one_line(_FORMATTING.sub("", text))


def plain_lines(text: str) -> str:
    return "\n".join(map(one_line, _FORMATTING.sub("", text).strip().splitlines()))
