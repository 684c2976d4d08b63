"""How a real hand's sizes enter the flop's tree."""

import pytest

from pycore.postflop.library.betting import flop_menu, has_more_sizes
from pycore.postflop.tree import build_tree
from pycore.table.actions import parse_action
from pycore.table.streets import FLOP


@pytest.mark.parametrize(
    ("line", "sizes", "is_added"),
    [
        ("check bet:4", [4, 7.5], False),
        ("check bet:5", [3.3, 5], False),
        ("check bet:1", [1, 3.3, 7.5], True),
        ("check all-in:100", [3.3, 7.5, 100], True),
        ("bet:6", [6], False),
        ("check bet:5 raise:17", [17], False),
        ("check bet:5 raise:10", [10, 15], True),
    ],
)
def test_a_real_size_takes_the_place_of_one_that_is_close(line, sizes, is_added):
    played = tuple(map(parse_action, line.split()))
    menu = flop_menu(10, 100, 1, played)
    node = build_tree(menu, FLOP)
    for action in played[:-1]:
        node = node.children[node.actions.index(action)]
    assert [action.to for action in node.actions if action.to] == sizes
    assert has_more_sizes(menu) == is_added
