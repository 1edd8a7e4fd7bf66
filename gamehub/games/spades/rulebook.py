"""The rules of Spades, for a newcomer."""

from gamehub.games.interface import Diagram, Section
from gamehub.games.tricks.rulebook import A_TRICK, EXAMPLE_DEAL, THE_PACK, TYPING_A_CARD

RULES = (
    Section(
        "Bidding",
        (
            f"{THE_PACK} Your partner sits opposite you.",
            "From the dealer's left, each player bids once: the number of tricks that they expect "
            "to take. Partners' bids add up to their contract, which may not be more than 13.",
            "A bid of nil is a promise to take no trick at all.",
        ),
    ),
    Section(
        "Tricks",
        (
            A_TRICK,
            "Spades are trumps: the highest spade takes the trick, or without one the highest card "
            f"of the suit that was led. Its player leads the next. {TYPING_A_CARD}",
            "The first bidder leads the first trick. Spades may not be led until one has been "
            "played, unless the leader holds nothing else.",
        ),
        (Diagram("Any card but a spade may lead.", f"{EXAMPLE_DEAL} 3 3 4 2", ""),),
    ),
    Section(
        "Scoring",
        (
            "A side that makes its contract scores 10 for each trick that it bid. One that falls "
            "short loses as much.",
            "Each trick over the contract is a bag, and scores 1. Bags are kept from hand to hand, "
            "and every tenth costs 100.",
            "Nil wins 100 if it is kept, and loses 100 if not. A nil bidder's tricks do not help "
            "the partner's bid, and are all bags.",
        ),
    ),
    Section(
        "The end",
        (
            "The side that is ahead wins once either reaches the target, usually 500, or falls to "
            "-200. If they are level, they play on.",
            "The game also stops after its last hand, usually the thirtieth. The higher score then "
            "wins, and equal scores are a draw.",
        ),
    ),
)
