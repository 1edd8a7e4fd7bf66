"""The client's own words. Everything is built as `Text`, so nobody's words are read as markup."""

from rich.text import Text

from gamehub.client.address import Address
from gamehub.client.play.drawing import PIECE_COLOURS
from gamehub.client.play.view import Stage, View
from gamehub.lobby import Said, Scope, Topic

QUIET = "#a0a0a0"
STRONG = "bold #ffc83d"
ALARM = "#ff8878"
_SCOPES = {Scope.SHOUT: (" shouts", "#ff9d70"), Scope.PRIVATE: (" to you", "#d3a6ff")}
_ACTION_AUDIENCES = {Scope.SHOUT: " (to all)", Scope.PRIVATE: " (to you)"}
_TOPIC_STYLES: dict[str | None, str] = {
    Topic.COUNTDOWN: f"bold {ALARM}",
    Topic.REMARK: STRONG,
    Topic.DRAW_OFFERED: STRONG,
    Topic.DRAW_DECLINED: STRONG,
    Topic.TAKEBACK_ASKED: STRONG,
    Topic.TAKEBACK_DECLINED: STRONG,
    Topic.DROPPED_OUT: STRONG,
    Topic.RESULT: STRONG,
}


def chat(said: Said) -> Text:
    how, colour = _SCOPES.get(said.scope, ("", "#8cc2ff"))
    if (action := said.action) is not None:
        name = f"* {said.speaker}{_ACTION_AUDIENCES.get(said.scope, '')} "
        return Text.assemble((name, f"bold {colour}"), (action, "italic"))
    return Text.assemble((f"{said.speaker}{how}: ", f"bold {colour}"), said.text)


def news(text: str) -> Text:
    return Text.assemble((text, QUIET))


def info(topic: str | None, text: str) -> Text:
    return Text.assemble((text, _TOPIC_STYLES.get(topic, QUIET)))


def error(text: str) -> Text:
    return Text.assemble((text, ALARM))


def result(text: str) -> Text:
    return Text.assemble((text, STRONG))


def reconnecting() -> Text:
    return error("The connection is lost. Trying again…")


def name_may_be_held() -> Text:
    return news("If it is held for a game of yours, type the /resume line that you were given.")


def status(view: View) -> Text:
    game = view.game
    if game is None:
        return Text.assemble(("Martian Chess", "bold"))
    if game.result is not None:
        return result(game.result.partition(". ")[0])
    if game.turn != view.name:
        return Text(f"{game.turn} is to move")
    return result("Your move: pick a piece" if game.in_hand is None else "Your move: pick a square")


def place(view: View, address: Address) -> Text:
    where = str(address) if view.table is None else f"table {view.table}"
    verb = "watches" if view.stage is Stage.WATCHING else "at"
    return Text.assemble((view.name, "bold"), (f" {verb} {where}", QUIET))


def heading(view: View) -> Text:
    if view.stage is Stage.TABLE:
        advice = "Wait for others, or add bots: /bot medium and /bot hard are stronger. "
        advice += "Start with two players, or with four."
        return Text.assemble((f"Table {view.table} has not started\n", "bold"), (advice, QUIET))
    if not view.open_games:
        return Text.assemble(("No table is open\n", "bold"), ("Open one, or play a bot.", QUIET))
    return Text.assemble(("Open tables", "bold"), ("  Enter or a click joins", QUIET))


def open_game(number: int, names: list[str]) -> Text:
    return Text.assemble((f"{number:>4}  ", "bold"), ", ".join(names))


def keys(stage: Stage) -> Text:
    moving = "Arrows and Enter · Esc puts it down"
    return news(moving if stage is Stage.PLAYING else "")


def placeholder(typing: bool) -> str:
    if typing:
        return "Chat, or /help · Esc goes back"
    return "t to chat · / for a command, such as /help · Ctrl-Q quits"


def rules() -> Text:
    pawn, drone, queen = (PIECE_COLOURS[piece] for piece in "PDQ")
    return Text.assemble(
        ("              ▗▖           ", drone),
        ("▟▙\n", queen),
        (" ▟▙          ", pawn),
        ("▗██▖         ", drone),
        ("▟██▙\n", queen),
        ("Pawn 1       Drone 2      Queen 3\n", "bold"),
        ("one step,    one or two,  any way,\n", QUIET),
        ("diagonal     straight     any length\n\n", QUIET),
        ("You own what is in your zone. Capture across the canal for points. ", QUIET),
        ("When a zone is empty, the best score wins. There is more in /rules martian.", QUIET),
    )
