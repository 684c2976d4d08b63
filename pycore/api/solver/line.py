"""A line's steps and a node's actions in players' words."""

from typing import Literal, TypedDict, final

from pycore.postflop.lines import FollowedLine, pot_share
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Node
from pycore.table.actions import ALL_IN, BET, CALL, CHECK, FOLD, RAISE

Colour = Literal["fold", "check", "call", "all-in", "raise-1", "raise-2", "raise-3", "raise-4"]

_COLOURS: dict[str, Colour] = {FOLD: "fold", CHECK: "check", CALL: "call", ALL_IN: "all-in"}
_RAISES: tuple[Colour, ...] = ("raise-1", "raise-2", "raise-3", "raise-4")
# Which of those go to one to four bet sizes, small to large. Further sizes share the last.
_SHADES = ((), (1,), (0, 2), (0, 1, 3), (0, 1, 2, 3))


class TreeOption(TypedDict):
    word: str  # In a line.
    label: str
    kind: Colour
    size: float | None  # As a share of the pot.


@final
class TrailAction(TreeOption):
    line: str  # Leads to the moment before this step.
    player: int


@final
class TrailCard(TypedDict):
    line: str
    card: str


def trail(line: FollowedLine) -> list[TrailAction | TrailCard]:
    """Each step so far."""
    steps: list[TrailAction | TrailCard] = []
    for index, word in enumerate(line.words):
        node, text = line.positions[index].node, " ".join(line.words[:index])
        if node.kind == "deal":
            steps.append({"line": text, "card": word})
        else:
            chosen = next(option for option in options(line.spot, node) if option["word"] == word)
            steps.append({"line": text, "player": node.player, **chosen})
    return steps


def options(spot: Spot, node: Node) -> list[TreeOption]:
    sized = [action for action in node.actions if action.kind in (BET, RAISE)]
    shades = _SHADES[min(len(sized), len(_SHADES) - 1)]
    colours = {action: _RAISES[shades[min(index, len(shades) - 1)]] for index, action in enumerate(sized)}
    described = []
    for choice, action in enumerate(node.actions):
        label, size = action.kind.capitalize(), None
        if action.to:
            label += f"{' to' if action.kind == RAISE else ''} {action.to:,.10g}"
            size = pot_share(spot, node, choice)
        colour = colours.get(action) or _COLOURS[action.kind]
        described.append(TreeOption(word=str(action), label=label, kind=colour, size=size))
    return described
