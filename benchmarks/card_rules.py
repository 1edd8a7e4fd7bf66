"""Check the rules of Hearts and Spades against OpenSpiel's, over seeded random hands.

    pip install open_spiel
    python -m benchmarks.card_rules [--hands 2000]

Both must agree on every turn, every set of legal moves, and every score. OpenSpiel plays single
hands, so each of Spades starts from random scores and bags. The exit status is 1 at a difference.

Spades has two known differences. OpenSpiel lets the tricks of a failed nil help the partner's bid,
so the score of a side whose nil and contract both fail is not compared. And version 2.0.2 never
notes that spades are broken, so no spade is led here from a hand that has another suit.
"""

import argparse
from collections import Counter
from random import Random

import pyspiel

from gamehub.games.hearts.rules import ALL_POINTS, PASS_OFFSETS, PASS_SIZE, HeartsPosition
from gamehub.games.hearts.strategy import HeartsStrategy
from gamehub.games.spades.rules import MAX_BAGS, TEAMS, SpadesPosition
from gamehub.games.spades.strategy import SpadesStrategy
from gamehub.games.tricks.cards import PACK, names_of
from gamehub.games.tricks.layout import SEATS, Phase
from gamehub.games.tricks.rules import TrickPosition

NO_TARGET = 10**6


def agree(what: str, ours: object, theirs: object, state: pyspiel.State) -> None:
    if ours != theirs:
        raise SystemExit(f"{what} differ: {ours} here, {theirs} in OpenSpiel\n{state}")


def actions(state: pyspiel.State) -> dict[str, int]:
    """By our name for each. OpenSpiel puts the suit first in Spades."""
    names = {state.action_to_string(action).lower(): action for action in state.legal_actions()}
    return {n[::-1] if n[0] in "cdsh" else n: action for n, action in names.items()}


def deal(position: TrickPosition, state: pyspiel.State, random: Random) -> None:
    """One pack in four is barely shuffled, to bring out the rules for a hand of one suit."""
    pack = names_of(PACK)
    for _ in range(random.choice([random.randrange(8), 500, 500, 500])):
        a, b = random.randrange(len(pack)), random.randrange(len(pack))
        pack[a], pack[b] = pack[b], pack[a]
    hands = random.sample([pack[first : first + 13] for first in range(0, 52, 13)], SEATS)
    position.play("/".join(map("".join, hands)))
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(actions(state)[card])


def play_hand(position: TrickPosition, state: pyspiel.State, random: Random, sensible) -> None:
    care = random.choice([0, 0.9])
    while position.phase not in (Phase.DEAL, Phase.OVER):
        agree("Turns", position.turn, state.current_player(), state)
        legal = position.legal_moves()
        move = sensible(position) if random.random() < care else random.choice(legal)
        leads = position.trumps and position.phase is Phase.PLAY and not position.trick
        if leads and position.played & position.trumps:
            legal = [card for card in legal if card[1] != "s"] or legal
            move = move if move in legal else random.choice(legal)
        parts = [move]
        if position.phase is Phase.PASS:
            legal = names_of(position.hands[position.turn])
            parts = [move[2 * n : 2 * n + 2] for n in range(PASS_SIZE)]
        agree("Legal moves", sorted(legal), sorted(actions(state)), state)
        position.play(position.check(move))
        for part in parts:
            state.apply_action(actions(state)[part])
    agree("Ends", True, state.is_terminal(), state)


def hearts(random: Random, seen: Counter[str]) -> None:
    position = HeartsPosition(NO_TARGET, passing=True)
    state = pyspiel.load_game("hearts").new_initial_state()
    position.hand_number = random.randrange(len(PASS_OFFSETS))
    state.apply_action(PASS_OFFSETS[position.hand_number])
    deal(position, state, random)
    play_hand(position, state, random, HeartsStrategy().usual_move)
    agree("Scores", [ALL_POINTS + score for score in position.scores], state.returns(), state)
    seen["moons"] += sum(position.last_hand) > ALL_POINTS


def spades(random: Random, seen: Counter[str]) -> None:
    position, state = SpadesPosition(NO_TARGET, 2), pyspiel.load_game("spades").new_initial_state()
    position.bags = [random.randrange(MAX_BAGS) for _ in TEAMS]
    before = [100 + bags for bags in position.bags]  # OpenSpiel's bags are the last digit.
    position.scores = tuple(before * 2)
    state.set_current_scores(before)
    deal(position, state, random)
    play_hand(position, state, random, SpadesStrategy().usual_move)
    for side, team in enumerate(TEAMS):
        nil_tricks = sum(position.tricks[seat] for seat in team if not position.bids[seat])
        seen["nils"] += sum(not position.bids[seat] for seat in team)
        if nil_tricks and position.tricks_needed(side) > 0:
            seen["scores not compared"] += 1
        else:
            agree("Scores", position.last_hand[side], state.returns()[side], state)
    seen["bag penalties"] += position._scoring_remark is not None


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the card games with OpenSpiel's.")
    parser.add_argument("--hands", type=int, default=2000)
    hands = parser.parse_args().hands
    for check in (hearts, spades):
        seen: Counter[str] = Counter()
        for seed in range(hands):
            check(Random(seed), seen)
        print(f"{check.__name__}: {hands} hands agree; {dict(seen)}")


if __name__ == "__main__":
    main()
