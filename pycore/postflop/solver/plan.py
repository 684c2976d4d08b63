"""The betting tree as tables for the kernels.

A block holds up to LANES subtrees of one street, so that one vector carries a hand into all of them. While a
block is walked on one board, each of its nodes has a row of numbers, one for each hand: the opponent's reach
on the way down, the walker's values on the way up. The subtrees' roots have the first rows.

A block is plain if all its subtrees are rivers with one bet size and no raise. `plain_rivers` walks those.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pycore.arrays import F32x1
from pycore.postflop.tree import Node
from pycore.table.streets import RIVER
from pycore.wide_lanes import LANES

if TYPE_CHECKING:
    from pycore.postflop.stakes import Stakes

# Columns of `blocks`. Each range is a start and the end beside it.
DECISIONS, FOLDS, SHOWDOWNS, NEXT_BLOCKS, ENTRANCE, ALL_IN = 0, 2, 3, 5, 7, 8
# A plain block has two bundles, of its checked and its called showdowns, and a first slot for each player.
STAKES, PLAIN = 9, 10
PLAIN_SLOTS = 4 * LANES  # Each player has four actions in each subtree.
_PLAIN_ROWS = 6 * LANES + 4  # As much working memory as a plain block takes.
_FEWEST_PLAIN = LANES - 5  # With fewer subtrees, empty lanes would take too much memory.
# Columns of `decisions`. A node's reach is in the row of the last node that the opponent chose, or a root's.
# LANE is where its first action is among a hand's PLAIN_SLOTS numbers, or -1 if the block is not plain.
ACTOR, ROW, FIRST_CHILD, ACTIONS, SLOT, LANE, LOCKED, REACH = range(8)
NOBODY = 2  # The actor where checking is the only action.
# Lines of a bundle, which is LANES nodes whose rows are read or written together.
OWN_ROWS, REACH_ROWS = 0, 1
# A bundle has three vectors of payoffs for each player, in pots: what a win adds to a tie, what a tie adds
# to a loss, and a tie itself. After a fold every deal counts as a tie.
PAYOFFS = 3


class Seat(NamedTuple):
    block: int
    row: int
    shape: int  # A decision's first action, among the shapes of its player and street.
    entry: Node  # The root of its street's subtree.


class Plan:
    """`beside` holds up to seven more roots, of games that are walked along with the first."""

    def __init__(
        self,
        root: Node,
        pot: float,
        locked: Collection[Node] = (),
        beside: Collection[Node] = (),
        stakes: "Stakes | None" = None,
    ) -> None:
        self.seats: dict[Node, Seat] = {}
        self.slots = np.zeros((RIVER + 1, 2), dtype=np.int64)  # Actions, by street and player.
        # For each of those actions: the first slot of its node or its plain block, its first hand's place
        # from there, the vectors from one LANES hands to the next, and the step between those hands.
        self._shapes: dict[tuple[int, int], list[tuple[int, int, int, int]]] = defaultdict(list)
        self.rows = [0] * (RIVER + 1)  # The most that a block of each street needs.
        self.nodes = [0] * (RIVER + 1)
        self._locked = locked
        self._river_locks = any(node.street == RIVER for node in locked)
        self._decisions: list[list[int]] = []
        self._bundles = [[[row] * 3 for row in range(LANES)]]  # Bundle 0 is any block's roots.
        self._endings: list[list[Node]] = [[]]  # Of each bundle.
        self._waiting = [([root, *beside], 0)]
        blocks = [self._block(index, *waiting) for index, waiting in enumerate(self._waiting)]
        self.shapes = {key: np.array(rows, dtype=np.int64) for key, rows in self._shapes.items() if rows}
        self.blocks = np.array(blocks, dtype=np.int64)
        self.decisions = np.array(self._decisions, dtype=np.int32).reshape(-1, REACH + 2)
        self.bundles = np.array(self._bundles, dtype=np.int32).transpose(0, 2, 1).copy()
        self.payoffs = _payoffs(self._endings, pot, pot + sum(root.spent), stakes)

    def _block(self, block: int, entries: list[Node], entrance: int) -> list[int]:
        street, first_decision = entries[0].street, len(self._decisions)
        nodes, roots = list(entries), list(entries)
        reach = [[row, row] for row in range(len(entries))]
        plain, first_slots = self._all_plain(entries), self.slots[street].tolist()
        for row, node in enumerate(nodes):
            self.seats[node] = Seat(block, row, len(self._shapes[street, node.player]), roots[row])
            if node.kind != "decision":
                continue
            count, locked = len(node.children), node in self._locked
            actor = node.player if count > 1 else NOBODY
            slot, lane = self._place(node, entries.index(roots[row]) if plain else None)
            self._decisions.append([actor, row, len(nodes), count, slot, lane, locked, *reach[row]])
            for child in node.children:
                reach.append([len(nodes) if actor == 1 - walker else reach[row][walker] for walker in (0, 1)])
                nodes.append(child)
                roots.append(roots[row])
        spare = max(len(nodes), LANES)
        self.slots[street] += plain * PLAIN_SLOTS
        self.rows[street] = max(self.rows[street], spare + 1, plain * _PLAIN_ROWS)
        self.nodes[street] += len(nodes)

        def bundle(members: list[Node]) -> int:
            rows = [self.seats[node].row for node in members]
            missing = LANES - len(rows)
            self._bundles.append([[row, *reach[row]] for row in rows] + [[spare, 0, 0]] * missing)
            self._endings.append(members)
            return len(self._bundles) - 1

        # Folds come first, since a bundle of folds alone is cheaper to value.
        folds = [node for node in nodes if node.kind == "fold"]
        showdowns = [node for node in nodes if node.kind == "showdown"]
        first_bundle = len(self._bundles)
        apart, mixed = _by_lanes(folds) + _by_lanes(showdowns), _by_lanes(folds + showdowns)
        endings = min(apart, mixed, key=len)
        for members in endings:
            bundle(members)
        end = len(self._bundles)
        ends = [first_bundle, first_bundle + sum(members[-1].kind == "fold" for members in endings), end]

        first_block = len(self._waiting)
        deals = [node for node in nodes if node.kind == "deal"]
        stakes = plain and bundle([entry.children[0].children[0] for entry in entries])
        if plain:
            bundle([entry.children[1].children[1] for entry in entries])
        for members in self._together(deals):
            self._waiting.append(([deal.children[0] for deal in members], bundle(members)))
        all_in = len(showdowns) == len(nodes)
        return [
            first_decision,
            len(self._decisions),
            *ends,
            first_block,
            len(self._waiting),
            entrance,
            all_in,
            stakes,
            *first_slots,
        ]

    def _place(self, node: Node, subtree: int | None) -> tuple[int, int]:
        """Make room for a decision, and give its SLOT and LANE. `subtree` is its lane in a plain block."""
        key, count = (node.street, node.player), len(node.children)
        slot = int(self.slots[key])
        if subtree is not None:
            lane = subtree + 2 * LANES * (node.actions[0].kind == "fold")
            self._shapes[key] += [(slot, lane + LANES * n, PLAIN_SLOTS, PLAIN_SLOTS) for n in range(count)]
            return slot, lane
        if count > 1:
            self.slots[key] += count
            self._shapes[key] += [(slot, LANES * action, count, 1) for action in range(count)]
        return slot, -1

    def _together(self, deals: list[Node]) -> list[list[Node]]:
        """The deals of each next block. Plain rivers have blocks of their own, if the rest are all in."""
        all_in = [deal for deal in deals if deal.children[0].kind != "decision"]
        playing = [deal for deal in deals if deal.children[0].kind == "decision"]
        if self._all_plain([deal.children[0] for deal in playing]):
            *full, last = _by_lanes(playing)
            # Too few to be plain, the last rivers can spare the odd all-ins a block.
            odd = len(all_in) % LANES
            odd *= len(last) < _FEWEST_PLAIN and len(last) + odd <= LANES
            return [*full, last + all_in[:odd], *_by_lanes(all_in[odd:])]
        # Subtrees that share a block share the next street's blocks too, and fill those better.
        return _by_lanes(playing + all_in if len(playing) <= LANES else all_in + playing)

    def _all_plain(self, entries: list[Node]) -> bool:
        return len(entries) >= _FEWEST_PLAIN and not self._river_locks and all(map(_is_plain, entries))


def _payoffs(bundles: list[list[Node]], pot: float, unit: float, stakes: "Stakes | None") -> F32x1:
    """The starting pot counts as half from each player, which makes a game for chips zero-sum."""
    places = [(bundle, lane) for bundle, nodes in enumerate(bundles) for lane in range(len(nodes))]
    nodes = [node for members in bundles for node in members]
    called = [min(node.spent) for node in nodes]
    if stakes:
        stakes.prepare(called)
        nets = np.array([stakes.nets(amount) for amount in called])
    else:
        nets = (pot / 2 + np.array(called))[:, None, None] * np.array([[1, 0, -1]] * 2)
    win, tie, lose = nets.transpose(2, 0, 1) / unit
    folds = np.array([[node.kind == "fold"] for node in nodes])
    folder = np.array([[node.player] for node in nodes]) == (0, 1)
    sure = np.where(folds, np.where(folder, lose, win), tie)
    payoffs = np.zeros((len(bundles), LANES, 2, PAYOFFS), dtype=np.float32)
    payoffs[*np.transpose(places)] = np.stack([(win - tie) * ~folds, (tie - lose) * ~folds, sure], axis=2)
    return payoffs.transpose(0, 2, 3, 1).ravel()


def _is_plain(entry: Node) -> bool:
    if entry.street != RIVER or len(entry.children) != 2:
        return False
    checked, led = entry.children
    same_bet = checked.actions == entry.actions
    return same_bet and len(led.children) == len(checked.children[1].children) == 2


def _by_lanes(nodes: list[Node]) -> list[list[Node]]:
    return [nodes[start : start + LANES] for start in range(0, len(nodes), LANES)]
