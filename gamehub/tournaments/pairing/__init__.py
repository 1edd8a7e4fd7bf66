"""Pairings, standings and exports. Nothing here knows the lobby, a clock or the store."""

from gamehub.tournaments.pairing.arena import Arena
from gamehub.tournaments.pairing.berger import pair_round_robin, round_robin_rounds
from gamehub.tournaments.pairing.cells import Cell
from gamehub.tournaments.pairing.crosstable import (
    Bye,
    Crosstable,
    Entrant,
    Outcome,
    Pairing,
    Round,
    System,
    forfeit,
)
from gamehub.tournaments.pairing.exports import csv_in_steps, standings_csv
from gamehub.tournaments.pairing.interface import IPairer, NoLegalPairing, PairingFailed
from gamehub.tournaments.pairing.standings import (
    TIE_BREAKS,
    Standing,
    standings,
    standings_in_steps,
)
from gamehub.tournaments.pairing.steps import Steps, at_once, batches
from gamehub.tournaments.pairing.swiss import SwissRules, pair_swiss
from gamehub.tournaments.pairing.tie_breaks import TieBreak
from gamehub.tournaments.pairing.trf import trf_in_steps, write_trf

__all__ = [
    "TIE_BREAKS",
    "Arena",
    "Bye",
    "Cell",
    "Crosstable",
    "Entrant",
    "IPairer",
    "NoLegalPairing",
    "Outcome",
    "Pairing",
    "PairingFailed",
    "Round",
    "Standing",
    "Steps",
    "SwissRules",
    "System",
    "TieBreak",
    "at_once",
    "batches",
    "csv_in_steps",
    "forfeit",
    "pair_round_robin",
    "pair_swiss",
    "round_robin_rounds",
    "standings",
    "standings_csv",
    "standings_in_steps",
    "trf_in_steps",
    "write_trf",
]
