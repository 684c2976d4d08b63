"""The actions' colours, by WCAG's contrast ratio, which takes no account of hue."""

import re
from itertools import combinations, pairwise

import pytest

from pocketnash.paths import SITE_SRC

LIGHT, DARK = (
    dict(re.findall(r"--pn-([\w-]+): #(\w{6});", part))
    for part in (SITE_SRC / "styles/colours.css").read_text().split("@media screen")
)
ACTIONS = ("fold", "call", "raise", "all-in")
SIZES = ("raise-1", "raise-2", "raise-3", "raise-4")

schemes = pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])


def luminance(colour):
    channels = (value / 255 for value in bytes.fromhex(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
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
