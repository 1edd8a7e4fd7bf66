"""A game's rules and guided game, worked out in full so that the browser needs no rules."""

from collections.abc import Iterator, Sequence

from gamehub.doors.web.protocol.rulebook import Figure, Rulebook, RulesSection, Task, Tutorial
from gamehub.doors.web.views.move_entry import choices
from gamehub.doors.web.views.scoresheet import Scoresheet
from gamehub.games.examples import opening, play, shown_paths
from gamehub.games.interface import (
    Diagram,
    Exercise,
    IGame,
    IObjections,
    IPosition,
    IRules,
    ITutorial,
)


def rulebook(game: IGame) -> Rulebook:
    written, guided = IRules(game, None), ITutorial(game, None)
    sections = [
        RulesSection(each.title, each.paragraphs, [_figure(game, d) for d in each.diagrams])
        for each in (() if written is None else written.rules)
    ]
    return Rulebook(sections, None if guided is None else _tutorial(game, guided.tutorial))


def _figure(game: IGame, diagram: Diagram) -> Figure:
    position = opening(game, diagram.seats, diagram.options)
    moves = play(position, diagram.moves.split())
    sheet = Scoresheet(opening(game, diagram.seats, diagram.options))
    step = sheet.last_step(moves) if moves else None
    paths = shown_paths(diagram, position)
    return Figure(diagram.caption, position.board(), position.turn, step, paths)


def _tutorial(game: IGame, exercises: Sequence[Exercise]) -> Tutorial:
    position = opening(game)
    moves: list[str] = []
    tasks = []
    for each in exercises:
        moves += play(position, each.lead_in.split())
        legal = choices(position)
        objections = dict(_objections(position, list(map(position.path, legal))))
        answer = position.check(each.answer)
        tasks.append(
            Task(each.title, each.task, each.comment, len(moves), answer, legal, objections)
        )
        moves += play(position, [answer])
    return Tutorial(Scoresheet(opening(game)).whole(moves), game.seat_counts[0], tasks)


def _objections(position: IPosition, legal: Sequence[tuple[int, ...]]) -> Iterator[tuple[str, str]]:
    """For every way to go wrong: each unfinished legal path, and then any cell."""
    if (objections := IObjections(position, None)) is None:
        return
    for start in sorted({path[:length] for path in legal for length in range(len(path))}):
        for cell in range(len(position.board().cells)):
            if text := objections.objection_at((*start, cell)):
                yield ",".join(map(str, (*start, cell))), text
