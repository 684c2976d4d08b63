"""Where each shipped game's charts are, and which games stand side by side in the site's lists."""

from dataclasses import dataclass
from functools import cache

from pycore.preflop.charts.games import SHIPPED, SIX_MAX_KEYS, Family, Shipped
from pycore.preflop.game import ChartGame

FAMILIES: dict[Family, str] = {"tournament": "Tournament", "cash": "Cash", "spin": "Spin"}
# The game that each answer to "What do you play?" starts on. The first is shown until there is an answer.
USUAL: dict[Family, Shipped] = {
    "cash": SHIPPED["cash-6-100"],
    "tournament": SHIPPED["mtt-8-40"],
    "spin": SHIPPED["spin-3-25"],
}

Link = tuple[str, object, bool]  # An address, a label, and whether it is the page that shows it.

_SIX_MAX_DEPTHS = {key: depth for depth, key in SIX_MAX_KEYS.items()}


@dataclass(frozen=True)
class Series:
    """Games that differ only in depth, or else the examples with prizes."""

    family: Family
    players: int  # 0 for the examples.
    rake: str
    games: tuple[Shipped, ...]  # From the shortest.

    @property
    def table(self) -> str:
        return {0: "With prizes", 2: "Heads-up"}.get(self.players, f"{self.players} seats")

    def nearest(self, stack: float) -> Shipped:
        return min(self.games, key=lambda shipped: abs(shipped.game.stack - stack))


def address(shipped: Shipped, seat: str = "") -> str:
    """Of a seat's page, or of the button's where the table has no such seat."""
    game, depth = shipped.game, _SIX_MAX_DEPTHS.get(shipped.key)
    seat = seat if seat in game.seats else game.seats[game.table.button]
    folder = f"six-max/{depth}bb" if depth else shipped.key
    return f"charts/{folder}/{seat.lower().replace('+', '')}"


def has_prizes(game: ChartGame) -> bool:
    return bool(game.payoff.prizes.payouts)


def ante_name(game: ChartGame) -> str:
    return "big-blind ante" if any(game.table.dead) else f"{game.ante:.1%} ante" if game.ante else "no ante"


def rake_name(game: ChartGame) -> str:
    rake = game.payoff.rake
    return f"{rake.share:.0%}, cap {rake.cap:g} bb" if rake else "No rake"


def game_label(shipped: Shipped) -> str:
    """Tells it from the others of its series."""
    return shipped.title if has_prizes(shipped.game) else f"{shipped.game.stack:g}"


@cache
def all_series() -> tuple[Series, ...]:
    groups: dict[tuple[Family, int, str], list[Shipped]] = {}
    for shipped in SHIPPED.values():
        players = 0 if has_prizes(shipped.game) else shipped.game.players
        groups.setdefault((shipped.family, players, rake_name(shipped.game)), []).append(shipped)
    series = (
        Series(*shared, tuple(sorted(games, key=lambda shipped: shipped.game.stack * bool(shared[1]))))
        for shared, games in groups.items()
    )
    # The most played table of each family comes first.
    return tuple(sorted(series, key=lambda own: (own.family != "cash") * -own.players))


def series_in(family: Family) -> list[Series]:
    return [series for series in all_series() if series.family == family]


def series_of(shipped: Shipped) -> Series:
    return next(series for series in series_in(shipped.family) if shipped in series.games)


def by_stack() -> dict[int, list[Shipped]]:
    """The games with equal stacks, from the shortest."""
    games = [shipped for series in all_series() if series.players for shipped in series.games]
    depths = sorted({int(shipped.game.stack) for shipped in games})
    return {depth: [shipped for shipped in games if shipped.game.stack == depth] for depth in depths}
