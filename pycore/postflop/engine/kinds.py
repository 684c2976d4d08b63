"""The kinds of pot on which the engine is measured against exact flop solves, and what was measured."""

import json
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pycore import data
from pycore.postflop.engine.network import NETWORK_FILE
from pycore.postflop.engine.prospects import slopes
from pycore.postflop.library.accuracy import optional, weights_fingerprint
from pycore.postflop.spot import Spot

KINDS_FILE = "engine/kinds.json"
REAL_SIZE = "real-size"
# A pot is of the first kind that fits it, and may be of the last too. Each is worded to follow "in".
KINDS = {
    "knockout": "pots with bounties",
    "heavy-icm": "pots under heavy ICM pressure",
    "icm": "pots under ICM",
    "raked": "raked pots",
    "limped": "limped pots",
    "4-bet": "4-bet pots",
    "heads-up": "raised pots at a heads-up table",
    "deep": "deep raised pots",
    "3-bet": "3-bet pots",
    "raised": "single-raised pots",
    REAL_SIZE: "pots with an unusual bet size",
}
HEAVY_FROM = 2.5  # How many times as much further chips add to a player's loss as to their win.
MOST_LOSS, MOST_FALSE_ALARMS = 0.79, 0.01  # In percent of the pot, and as a share of moves.
DEEP_FROM = 125  # Big blinds, behind and in the pot.


class KindAccuracy(NamedTuple):
    """Means over the flops. `pocketnash.jobs.comparison` defines the loss and its error."""

    flops: int
    loss_pct: float
    loss_error_pct: float
    false_alarms: float  # How often its EVs call the exact solution's own play an Inaccuracy or worse.
    exact_loss_pct: float  # These two are the exact solution's, by its own EVs.
    exact_false_alarms: float
    exploitability_pct: float  # Of the exact solution.

    @property
    def is_good_enough(self) -> bool:
        return self.loss_pct <= MOST_LOSS and self.false_alarms <= MOST_FALSE_ALARMS


def kind_of(spot: Spot, raises: int, table_seats: int) -> str:
    """`spot` is in big blinds, and `raises` were made before its flop."""
    payoff = spot.stakes.payoff if spot.stakes else None
    wins, losses = np.moveaxis(slopes(spot, np.zeros(1)), -1, 0)
    fits = {
        "knockout": payoff and payoff.bounties,
        "heavy-icm": (losses >= HEAVY_FROM * wins).any(),
        "icm": spot.prize_stakes and (losses != wins).any(),
        "raked": payoff and payoff.rake,
        "limped": raises == 0,
        "4-bet": raises >= 3,
        "heads-up": table_seats == 2,
        "deep": spot.menu.stack + spot.menu.pot / 2 >= DEEP_FROM,
        "3-bet": raises == 2,
        "raised": True,
    }
    return next(kind for kind, is_so in fits.items() if is_so)


def measured_kinds(read: Callable[[str], bytes] = data.read) -> dict[str, KindAccuracy]:
    """Those that were measured with the present weights."""
    network, content = optional(read, NETWORK_FILE), optional(read, KINDS_FILE)
    if content is None:
        return {}
    with data.reading(KINDS_FILE):
        stored = json.loads(content)
        if stored["weights"] != weights_fingerprint(network):
            return {}
        return {kind: KindAccuracy(**figures) for kind, figures in dict(stored["kinds"]).items()}


def write_kinds(kinds: dict[str, KindAccuracy], network: bytes) -> bytes:
    figures = {kind: accuracy._asdict() for kind, accuracy in kinds.items()}
    return json.dumps({"weights": weights_fingerprint(network), "kinds": figures}, indent=1).encode() + b"\n"
