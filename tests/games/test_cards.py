"""Hearts and Spades. `benchmarks.card_rules` checks single hands against another implementation."""

from random import Random

import pytest

from gamehub.games.base import objection_to
from gamehub.games.hearts import Hearts
from gamehub.games.interface import CHANCE, IllegalMove, Level, Outcome
from gamehub.games.search import accepts_draw, choose_move
from gamehub.games.spades import Spades
from gamehub.games.tricks.cards import NAMES, PACK, SUIT_MASKS, cards_named, deal, names_of
from gamehub.games.tricks.layout import Phase, SeatColumn, TableColumn, hand_cell, seat_cell
from gamehub.games.tricks.rulebook import EXAMPLE_DEAL
from gamehub.lobby.play.results import Result, Verdict
from gamehub.lobby.play.state import GameState
from tests.games.helpers import play, start

SUIT_EACH = "/".join("".join(names_of(suit)) for suit in SUIT_MASKS)
VIEWERS = (0, 1, 2, 3, None)
every_kind = pytest.mark.parametrize(
    ("game", "options"),
    [
        (Hearts(), {"target": 100, "passing": 1}),
        (Hearts(), {"target": 100, "passing": 0}),
        (Spades(), {"target": 500, "hands": 30}),
    ],
    ids=["hearts", "no-pass", "spades"],
)


def dealt(game, cards=EXAMPLE_DEAL, **options):
    position = start(game, 4, **options)
    position.play(cards)
    return position


def any_move(position, random):
    if position.turn == CHANCE:
        return position.draw(random)
    return random.choice(position.legal_moves())


def finish_hand(position):
    while position.phase is Phase.PLAY:
        position.play(position.legal_moves()[0])
    return position


def cell(position, seat, column):
    return position.board().cells[seat_cell(seat, column)]


def test_the_example_deal_is_the_whole_pack():
    hands = [cards_named(hand) for hand in EXAMPLE_DEAL.split("/")]
    assert (sum(hands), {hand.bit_count() for hand in hands}) == (PACK, {13})


@pytest.mark.parametrize("typed", ["2c 10h AS", "as,th,2c", "2CasTH", "A♠ 2♣ 10♥"])
def test_a_pass_may_be_typed_in_any_order(typed):
    assert dealt(Hearts()).check(typed) == "2casth"


@pytest.mark.parametrize("typed", ["", "2c", "2c2c7c", "2c7cqcas", "2c7c3c", "??????", "2c7cqc;0;"])
def test_a_pass_is_three_cards_of_ones_own(typed):
    with pytest.raises(IllegalMove):
        dealt(Hearts()).check(typed)


@pytest.mark.parametrize(("hand", "taker"), [(1, 1), (2, 3), (3, 2), (4, 0), (5, 1)])
def test_the_pass_goes_left_right_across_and_nowhere(hand, taker):
    position = start(Hearts(), 4)
    position.hand_number = hand - 1
    position.play(SUIT_EACH)
    while position.phase is Phase.PASS:
        position.play(position.legal_moves()[0])
    assert (position.turn, position.legal_moves()) == (taker, ["2c"])


def test_points_are_kept_off_the_first_trick_and_hearts_wait_to_be_broken():
    position = play(dealt(Hearts(), passing=0), "2c kc 4c 6c")
    assert position.legal_moves() == ["3c", "8c", "4d", "td", "5s", "9s", "qs"]
    position = play(dealt(Hearts(), SUIT_EACH, passing=0), "2c 2d")
    assert "qs" not in position.legal_moves()
    assert len(play(position, "2s").legal_moves()) == 13


def test_shooting_the_moon_costs_the_others_and_is_remarked_on_once():
    position = finish_hand(dealt(Hearts(), SUIT_EACH, passing=0))
    assert (position.scores, position.remark()) == ((0, -26, -26, -26), None)
    position.play(SUIT_EACH)
    assert (position.remark().code, cell(position, 1, SeatColumn.TOTAL)) == ("moon", "26")
    assert play(position, "2c").remark() is None


@pytest.mark.parametrize(
    ("before", "winners"),
    [((-9, 0, 0, -73), None), ((-9, 0, 0, -74), (0,)), ((-26, 0, -9, -74), (0, 1))],
)
def test_hearts_ends_at_the_target_and_the_fewest_points_win(before, winners):
    position = dealt(Hearts(), SUIT_EACH, passing=0)
    position.scores = before
    assert finish_hand(position).outcome == (winners and Outcome(winners, "fewest points"))


def test_partners_cannot_bid_more_than_there_are_tricks():
    position = play(dealt(Spades()), "11 0")
    assert list(position.legal_moves()) == ["nil", "1", "2"]
    with pytest.raises(IllegalMove):
        position.check("3")


def test_a_trump_takes_the_trick_and_lets_spades_be_led():
    position = play(dealt(Spades()), "3 3 4 2 ad 4d 2d 6d 9d td 5d 8d")
    assert "qs" not in position.legal_moves()
    play(position, "kc 4c 6c 2c 3c ac tc 7c jd qd 3d 5s")
    assert (position.turn, "qs" in position.legal_moves()) == (1, True)


def scored(bids, tricks, scores=(0, 0), bags=(0, 0), **options):
    position = play(dealt(Spades(), **options), bids)
    position.tricks, position.scores, position.bags = tricks, scores * 2, list(bags)
    position.outcome = position._score_hand()
    return position


@pytest.mark.parametrize(
    ("bids", "tricks", "bags", "score", "bags_after"),
    [
        ("3 1 2 1", [1, 4, 4, 4], 0, 50, 0),
        ("3 1 2 1", [4, 3, 3, 3], 0, 52, 2),
        ("3 1 2 1", [2, 5, 2, 4], 3, -50, 3),
        ("3 1 2 1", [4, 3, 4, 2], 8, -47, 1),
        ("nil 1 4 1", [0, 4, 4, 5], 0, 140, 0),
        ("nil 1 4 1", [1, 4, 3, 5], 0, -139, 1),
        ("nil 1 nil 1", [0, 6, 2, 5], 0, 2, 2),
    ],
)
def test_contracts_bags_and_nil_are_scored(bids, tricks, bags, score, bags_after):
    position = scored(bids, tricks, bags=(bags, 0))
    assert (position.scores[::2], position.bags[0]) == ((score, score), bags_after)


@pytest.mark.parametrize(
    ("scores", "hands", "outcome"),
    [
        ((429, 0), 30, None),
        ((430, 0), 30, Outcome((0, 2), "reaching the target")),
        ((430, 450), 30, Outcome((1, 3), "reaching the target")),
        ((430, 440), 30, None),
        ((-270, 0), 30, Outcome((1, 3), "collapse")),
        ((0, 0), 1, Outcome((0, 2), "hand limit")),
        ((430, 440), 1, Outcome((), "hand limit")),
    ],
)
def test_how_spades_ends(scores, hands, outcome):
    assert scored("4 3 3 3", [4, 3, 3, 3], scores, hands=hands).outcome == outcome


def test_a_spades_bot_agrees_to_a_draw_only_if_its_side_is_not_ahead():
    position = scored("4 3 3 3", [4, 3, 3, 3], (200, 0))
    assert [accepts_draw(Spades(), position, seat, 200) for seat in (0, 1)] == [False, True]


def test_the_board_shows_a_pass_and_a_trick_as_the_layout_says():
    state = GameState(Hearts(), 4, {"target": 100, "passing": 1}, [EXAMPLE_DEAL, "2c7cqc"])
    own, other = state.view(0).position, state.view(1).position
    assert own.board().cells[:13][9:] == ["kh", "", "", ""]
    assert [cell(each, 0, SeatColumn.PASSED) for each in (own, other)] == ["2c", "??"]
    assert other.path("3c8cah") == (hand_cell(1, 0), hand_cell(1, 1), hand_cell(1, 12))
    assert other.board().cells[-13:][TableColumn.DIRECTION] == "left"
    for move in ("3c8cah", "4c5c9c", "8dqdkd", "2c", "ac"):
        state.play(move)
    assert [cell(other, seat, SeatColumn.PASSED) for seat in range(3)] == ["??", "2c", "3c"]
    assert [cell(other, seat, SeatColumn.TRICK) for seat in range(4)] == ["", "2c", "ac", ""]
    assert other.highlights() == (seat_cell(2, SeatColumn.TRICK),)
    for move in ("4c", "3d"):
        state.play(move)
    assert [cell(own, seat, SeatColumn.LAST_TRICK) for seat in range(4)] == ["3d", "2c", "ac", "4c"]
    assert (cell(own, 2, SeatColumn.TRICKS), cell(own, 2, SeatColumn.TRICK)) == ("1", "")


@every_kind
def test_every_view_keeps_up_with_the_truth_and_samples_agree_with_it(game, options):
    state, random = GameState(game, 4, options), Random(1)
    truth = state.truth.position
    while not truth.outcome and truth.hand_number < 5:
        state.play(any_move(truth, random))
        for seat in VIEWERS:
            view = state.view(seat).position
            assert (view.turn, view.scores, view.outcome) == (
                truth.turn,
                truth.scores,
                truth.outcome,
            )
            assert view.hands == [hand * (n == seat) for n, hand in enumerate(truth.hands)]
            assert not any(a & b for a, b in zip(view.lacks, truth.hands, strict=True))
        if truth.turn != CHANCE:
            view = state.view(truth.turn).position
            assert view.legal_moves() == truth.legal_moves()
            world = view.sample(random)
            assert sum(world.hands) == PACK ^ truth.played
            assert [hand.bit_count() for hand in world.hands] == truth.sizes
            assert not any(a & b for a, b in zip(view.lacks, world.hands, strict=True))


def test_a_sample_knows_the_cards_passed_and_the_voids_shown():
    moves = [EXAMPLE_DEAL, "2c7cqc", "3c8cah", "4c5c9c", "8dqdkd", "2c", "ac", "4c", "3d"]
    state = GameState(Hearts(), 4, {"target": 100, "passing": 1}, moves)
    for seed in range(20):
        hands = state.view(1).position.sample(Random(seed)).hands
        assert not hands[0] & SUIT_MASKS[0]
        assert {"3c", "8c", "ah"} <= set(names_of(hands[2]))


def test_a_tight_deal_is_always_found():
    lacks = [0b111100, 0b110000, 0]
    assert {tuple(deal(63, [2, 2, 2], lacks, Random(n))) for n in range(50)} == {(3, 12, 48)}


def witness(game, options, moves, viewer):
    """All that the hub could tell this viewer, or None if the moves break the rules."""
    state, seen = GameState(game, 4, options), []
    truth, view = state.truth.position, state.view(viewer).position
    for move in moves:
        if truth.turn != CHANCE and objection_to(truth, move):
            return None
        observed = truth.observe(move, viewer)
        seen += [observed, view.describe(observed), view.path(observed)]
        state.play(move)
        seen += [view.board(), view.remark(), view.highlights(), vars(view.copy())]
        if truth.turn == viewer:
            # The hub checks a typed move against the true position.
            texts = [*NAMES, *(f"2c{name}ah" for name in NAMES), "nil", "13"]
            seen += [[objection_to(truth, text) for text in texts], truth.legal_moves()]
            seen.append([view.objection_at([n]) for n in range(len(view.board().cells))])
    return seen


@every_kind
@pytest.mark.parametrize("viewer", VIEWERS)
def test_cards_that_a_viewer_may_not_see_change_nothing_for_them(game, options, viewer):
    random, compared = Random(f"{options} {viewer}"), 0
    while compared < 8:
        state = GameState(game, 4, options)
        truth = state.truth.position
        for _ in range(random.randint(1, 45)):
            state.play(any_move(truth, random))
        # Not from what was observed, since a leak there would excuse itself.
        known = truth.played | cards_named("2c")
        if viewer is not None:
            known |= cards_named(state.truth.moves[0].split("/")[viewer])
            known |= truth.hands[viewer] if truth.phase is not Phase.PASS else 0
        hidden = random.sample(names_of(PACK & ~known), 4)
        swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

        def swapped(move, swap=swap):
            if len(move) <= 3:
                return move
            hands = (names_of(cards_named(hand)) for hand in move.split("/"))
            changed = (cards_named("".join(swap.get(n, n) for n in hand)) for hand in hands)
            return "/".join("".join(names_of(hand)) for hand in changed)

        twin = list(map(swapped, state.truth.moves))
        if twin != state.truth.moves and (seen := witness(game, options, twin, viewer)):
            assert seen == witness(game, options, state.truth.moves, viewer)
            compared += 1


@pytest.mark.parametrize("level", Level)
def test_a_forced_card_is_played_without_a_thought(level):
    position = dealt(Hearts(), passing=0)
    assert choose_move(Hearts(), position, ["2c"], level, None, pytest.fail, 4) == "2c"


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_a_bot_drops_the_queen_under_the_ace(level):
    moves = [EXAMPLE_DEAL, "2c", "3c", "4c", "6c", "3s", "as"]
    view = GameState(Hearts(), 4, {"target": 100, "passing": 0}, moves).view(1).position
    patience = iter([False] * 30 + [True]).__next__
    assert choose_move(Hearts(), view, view.legal_moves(), level, Random(1), patience, 4) == "qs"


@pytest.mark.parametrize(
    ("game", "shown"), [(Hearts(), "a 4, b 21, c 0, d 1"), (Spades(), "a -4, b -21, c 0, d -1")]
)
def test_a_result_has_the_scores_that_the_table_shows(game, shown):
    result = Result(Verdict.WON, "points", (2,), (-4, -21, 0, -1))
    assert shown in result.describe("abcd", game)
