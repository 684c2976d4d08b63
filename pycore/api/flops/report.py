"""The report across a spot's solved flops, as the columns and rows that the study screen draws."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypedDict

import numpy as np

from pycore import data
from pycore.api.solver.line import TreeOption, options
from pycore.arrays import Floats
from pycore.cards.deck import format_cards
from pycore.postflop.library.report import (
    FEW_FLOPS,
    TRAITS,
    Figures,
    Sample,
    Selection,
    flop_figures,
    named_kinds,
    rank_order,
)
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.lines import FollowedLine
from pycore.strategy.postflop.pots import library
from pycore.table.actions import FOLD


class FlopColumn(TypedDict):
    key: str
    label: str
    title: str  # Says it in full.
    kind: str  # An action's colour, or blank.
    digits: int  # Of its percentage.


class FlopSection(TypedDict):
    key: str
    label: str
    title: str
    columns: list[FlopColumn]


class _Row(TypedDict):
    name: str  # A flop, or a kind of flop.
    order: int  # Higher flops have more.
    values: dict[str, float | None]  # Shares, by column. Play after a rare action is None.


class FlopRow(_Row):
    kinds: list[str]  # The label of its kind in each group.


class FlopMean(_Row):
    freq: list[float | None]  # By action.
    label: str
    count: int
    few: bool


class FlopGroup(TypedDict):
    name: str
    label: str
    rows: list[FlopMean]


class FlopReport(TypedDict):
    at: str
    line: str
    decisions: list[dict[str, str]]
    raiser: str
    actions: list[TreeOption]
    texture: str  # The filter, as it was asked for.
    only: dict[str, str]  # The kinds that it names, with their labels.
    sections: list[FlopSection]
    all: FlopMean | None  # Of the flops that pass the filter.
    groups: list[FlopGroup]
    flops: list[FlopRow]


class NoFlopReport(TypedDict):
    absent: str


def across_flops(name: str | None, at: str, textures: str) -> FlopReport | NoFlopReport:
    """`at` is the line to the decision; blank, the last raiser's first. `textures` names kinds of flop."""
    if name is None:
        return {"absent": "Only the library's spots have flops solved in advance. Pick one of those."}
    try:
        sample = _sample(name)
    except data.Unreachable:
        return {"absent": "This spot's solved flops are not on this device and could not be loaded."}
    if not sample:
        return {"absent": "No flop of this spot is solved."}
    spot = sample.spot
    lines = {" ".join(line.words) or "start": line for line in sample.decisions()}
    line = lines.get(at) or lines["check" if spot.aggressor else "start"]
    kinds = named_kinds(textures.lower().replace(",", " ").split())
    labels = {kind: label for trait in TRAITS for kind, label in trait.kinds.items()}
    figures, selected = flop_figures(sample, line.end), sample.select(kinds)

    def means(groups: dict[str, Selection]) -> list[FlopMean]:
        mean = figures.means(list(groups.values()))
        values, freq = _values(mean, line, spot), _cells(mean.play)
        counts = {name: int(held.sum()) for name, held in groups.items()}
        return [
            FlopMean(
                name=name,
                order=-index,
                values=values[index],
                label=labels.get(name, "All"),
                count=count,
                freq=freq[index],
                few=count < FEW_FLOPS,
            )
            for index, (name, count) in enumerate(counts.items())
        ]

    sections: dict[str, FlopSection] = {}
    for section, column, _ in _columns(figures, line, spot):
        sections.setdefault(section["key"], section)["columns"].append(column)
    rows = zip(sample.flops, sample.kinds.T.tolist(), _values(figures, line, spot), selected, strict=True)
    return FlopReport(
        at=" ".join(line.words) or "start",
        line=" ".join(line.words),
        decisions=[{"at": key, "label": _label(each, spot.seats)} for key, each in lines.items()],
        raiser=spot.seats[spot.aggressor],
        actions=options(line.spot, line.end.node),
        texture=textures,
        only={kind: labels[kind] for kind in kinds},
        sections=list(sections.values()),
        all=means({"": selected})[0] if selected.any() else None,
        groups=[
            FlopGroup(name=trait.name, label=trait.label, rows=means(sample.groups(trait, kinds)))
            for trait in TRAITS
        ],
        flops=[
            FlopRow(
                name=format_cards(flop),
                order=rank_order(flop),
                values=values,
                kinds=[labels[kind] for kind in held],
            )
            for flop, held, values, kept in rows
            if kept
        ],
    )


def _columns(
    figures: Figures, line: FollowedLine, spot: LibrarySpot
) -> Iterator[tuple[FlopSection, FlopColumn, Floats]]:
    node = line.end.node
    actor, other, raiser = (spot.seats[player] for player in (node.player, 1 - node.player, spot.aggressor))
    actions = options(line.spot, node)
    section = FlopSection(key="strategy", label="Strategy", title=f"{actor}'s strategy", columns=[])
    if len(figures.replies) > 1:
        wager = "raise" if node.actions[0].kind == FOLD else "bet"
        yield section, _column("bet", f"Any {wager}", f"{actor} {wager}, any size"), figures.bet
    for index, action in reversed(list(enumerate(actions))):
        key = "bet" if list(figures.replies) == [index] else action["word"]
        column = _column(key, _short(action), f"{actor} {action['label'].lower()}", action["kind"])
        yield section, column, figures.play[:, index]
    for bet in reversed(list(figures.replies)):
        word, faced = actions[bet]["word"], _short(actions[bet]).lower()
        section = FlopSection(key=word, label=f"v {faced}", title=f"{other} against {faced}", columns=[])
        for reply, shares in zip(options(line.spot, node.children[bet]), figures.reply(bet).T, strict=True):
            title = f"{other} {reply['label'].lower()} against {faced}"
            yield section, _column(f"{word}/{reply['word']}", _short(reply), title, reply["kind"]), shares
    section = FlopSection(key="value", label="EV", title=f"The flop, for {raiser}", columns=[])
    yield section, _column("ev", "EV", f"{raiser} EV", digits=1), figures.ev
    yield section, _column("equity", "Equity", f"{raiser} equity", digits=1), figures.equity
    yield section, _column("chance", "Comes up", "Decision comes up"), figures.chance
    yield section, _column("weight", "Weight", "Weight", digits=2), figures.weight


def _column(key: str, label: str, title: str, kind: str = "", digits: int = 0) -> FlopColumn:
    return FlopColumn(key=key, label=label, title=title, kind=kind, digits=digits)


def _short(action: TreeOption) -> str:
    verb = action["label"].split()[0]
    return f"Bet {action['size']:.0%}" if verb == "Bet" else verb


def _values(figures: Figures, line: FollowedLine, spot: LibrarySpot) -> list[dict[str, float | None]]:
    columns = {column["key"]: shares for _, column, shares in _columns(figures, line, spot)}
    return [dict(zip(columns, row, strict=True)) for row in _cells(np.column_stack(list(columns.values())))]


def _cells(table: Floats) -> list[list[float | None]]:
    cells = table.round(6).astype(object)
    cells[np.isnan(table)] = None
    return cells.tolist()


def _label(line: FollowedLine, seats: Sequence[str]) -> str:
    """In the columns' words, which fit a phone."""
    steps = [_short(options(line.spot, node)[choice]).lower() for node, _, choice in line.end.taken]
    return f"{seats[line.end.node.player]}, {'after ' + ', '.join(steps) if steps else 'first to act'}"


@lru_cache(maxsize=2)
def _sample(name: str) -> Sample | None:
    spot = library.spot(name)
    headers = library.survey(spot).headers
    return Sample(spot, list(headers.values()), library.weights(list(headers))) if headers else None
