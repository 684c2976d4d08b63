"""The 13x13 grid as plain HTML, readable without JavaScript. `pn-grid` makes its cells answer a tap."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from pycore.cards.combos import CLASS_COUNT, CLASS_NAMES

# A hand that is played less often than this keeps its sliver of colour, but has a fold's lettering.
_BOLD_FROM = 0.1


def static_grid(label: str, actions: Sequence[Mapping[str, Any]] = (), **extra: Any) -> Markup:
    """The arguments are the fields of `GridData` in site_src/src/ui/grid-data.ts; arrays may be NumPy's."""
    data = {
        "label": label,
        "actions": [{key: _plain(value) for key, value in action.items()} for action in actions],
        **{key: _plain(value) for key, value in extra.items()},
    }
    cells = [_cell(data, index) for index in range(CLASS_COUNT)]
    rows = "".join("<tr>" + "".join(cells[start : start + 13]) for start in range(0, CLASS_COUNT, 13))
    packed = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    legend = Markup("").join(
        Markup('<li><i class="{kind}"></i>{label}</li>').format(**action) for action in actions
    )
    return Markup(
        f'<pn-grid data-search-exclude><table class="pn-grid" aria-label="{escape(label)}">{rows}</table>'
        f'<ul class="pn-legend">{legend}</ul><script type="application/json">{packed}</script></pn-grid>'
    )


def _plain(value: Any) -> Any:
    """Numbers to the places that the grid shows, and no more: a page can hold dozens of grids."""
    if isinstance(value, str) or value is None or isinstance(value[0], str):
        return value
    numbers = np.asarray(value, dtype=np.float64)
    rounded = np.where(np.abs(numbers) < 0.1, numbers.round(3), numbers.round(2)).tolist()
    return [int(number) if number.is_integer() else number for number in rounded]


def _cell(data: Mapping[str, Any], index: int) -> str:
    text = CLASS_NAMES[index] + (f"<small>{escape(data['notes'][index])}</small>" if "notes" in data else "")
    if "heat" in data:
        return f'<td class=heat style="--heat:{data["heat"][index]}">{text}'
    weight = data["weight"][index] if "weight" in data else 1
    shares = [(a["kind"], a["freq"][index]) for a in data["actions"] if a["freq"][index] >= 0.005]
    if weight < 0.005:
        return f"<td class=absent>{text}"
    if all(kind == "fold" for kind, _ in shares) and weight > 0.995:
        return f"<td>{text}"
    if len(shares) == 1 and min(shares[0][1], weight) > 0.995:
        return f"<td class={shares[0][0]}>{text}"
    stops, edge = [], 0.0
    for kind, share in shares:
        edge += share
        stops.append(f"var(--pn-{kind}) 0 {edge:.0%}")
    fill = ",".join([*stops, "var(--pn-fold) 0 100%"])
    played = sum(share for kind, share in shares if kind != "fold")
    look = "faint" if played < _BOLD_FROM else "mixed"
    return f'<td class={look} style="--fill:linear-gradient(90deg,{fill});--weight:{weight:.0%}">{text}'
