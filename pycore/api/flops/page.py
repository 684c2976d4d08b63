"""A pot of the six-max charts: one decision across its solved flops, or on one flop."""

from collections.abc import Generator
from typing import TypedDict

from pycore.api.flops.report import FlopReport, NoFlopReport, across_flops
from pycore.api.flops.spots import FlopSpotFields, read_end
from pycore.api.request import Request
from pycore.api.solver.form import Form
from pycore.api.solver.node import NodeFields, TreeNode
from pycore.api.study import postflop
from pycore.api.study.fields import check_heads_up
from pycore.errors import InputError, blame
from pycore.strategy.postflop.pots import library_name
from pycore.strategy.tables import shipped_key


class FlopFields(FlopSpotFields, NodeFields, total=False):
    flop: str
    view: str  # `report` asks for the report across flops,
    at: str  # for this decision
    texture: str  # and these kinds of flop.


class FlopAnswer(TypedDict, total=False):
    report: FlopReport | NoFlopReport
    # Or else, as `study.postflop` has them:
    node: TreeNode
    source: postflop.PostflopSource
    solver: Form


def show(request: Request[FlopFields]) -> Generator[float, None, FlopAnswer]:
    end = read_end(request)
    if request.choice("view", ("strategy", "report"), "strategy") == "report":
        return {
            "report": across_flops(library_name(end), request.text("at", ""), request.text("texture", ""))
        }
    with blame("preflop"):
        check_heads_up(end)
    hand = {"game": shipped_key(end.game), "line": " ".join(end.line), "post": request.get("line")}
    answer = yield from postflop.show(Request(hand | {key: request.get(key) for key in ("flop", "only")}))
    if not (solved := answer.get("solved")):
        raise InputError(answer["unsolved"], "preflop")
    return {"node": solved["node"], "source": solved["source"], "solver": solved["solver"]}
