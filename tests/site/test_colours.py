"""The actions' colours. WCAG's contrast ratio takes no account of hue."""

import re
from itertools import combinations, pairwise

import numpy as np
import pytest

from pocketnash.paths import SITE_SRC

LIGHT, DARK = (
    dict(re.findall(r"--pn-([\w-]+): #(\w{6});", part))
    for part in (SITE_SRC / "styles/colours.css").read_text().split("@media screen")
)
ACTIONS = ("fold", "call", "raise", "all-in")
SIZES = ("raise-1", "raise-2", "raise-3", "raise-4")

schemes = pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])


def linear(colour):
    channels = (value / 255 for value in bytes.fromhex(colour))
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def oklab(colour):
    """Björn Ottosson's space, in which equal distances look equally different."""
    cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
    axes = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
    return axes @ np.cbrt(cones @ np.array(linear(colour)))


def luminance(colour):
    red, green, blue = linear(colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(scheme, *names):
    darker, lighter = sorted(luminance(scheme[name]) + 0.05 for name in names)
    return lighter / darker


@schemes
def test_lettering_is_legible_on_every_action(scheme):
    fills = (*ACTIONS, *SIZES, "check", "range")
    assert [fill for fill in fills if contrast(scheme, "text", fill) < 4.5] == []


@schemes
def test_actions_differ_without_colour_vision(scheme):
    assert [pair for pair in combinations(ACTIONS, 2) if contrast(scheme, *pair) < 1.3] == []


@schemes
def test_larger_sizes_are_darker(scheme):
    for smaller, larger in pairwise(SIZES):
        assert luminance(scheme[smaller]) > luminance(scheme[larger])
        assert contrast(scheme, smaller, larger) >= 1.2


def test_the_dark_schemes_bets_differ_more_than_the_light_ones():
    def least_gap(scheme):
        colours = [oklab(scheme[name]) for name in (*SIZES, "all-in", "fold")]
        return min(np.linalg.norm(one - other) for one, other in combinations(colours, 2))

    assert least_gap(DARK) > least_gap(LIGHT) > 0.06
