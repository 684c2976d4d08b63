"""Every endpoint, by the name that pages and scripts know it by, and the function that answers it.

A function takes a `Request[Fields]`, and is one of three kinds:

- It returns its result.
- It is an `Iterator[Result]` of ever sharper results.
- It is a `Generator[Step, None, Result]`. A number as a step is the share done, and arrives as `Progress`.

`Fields`, `Step` and `Result` are TypedDicts, from which the browser's types are generated.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, get_args

from pycore.api.request import Progress

ENDPOINTS = {
    "cards.read": "cards.deck.read",
    "equity.calculate": "cards.equity.calculate",
    "ranges.read": "cards.ranges.read",
    "ranges.paint": "cards.ranges.paint",
    "library.report": "flops.library.report",
    "flop.show": "flops.page.show",
    "flop_spots.library": "flops.spots.library_spots",
    "grading.decision": "grading.grades.decision",
    "grading.scales": "grading.grades.scales",
    "grading.score": "grading.score.score",
    "replay.scenes": "grading.replay.scenes",
    "replay.range": "grading.replay.whole_range",
    "reasons.verdict": "grading.reasons.verdict",
    "hands.read": "hands.importing.read",
    "hands.stream": "hands.importing.stream",
    "hands.sample": "hands.importing.sample",
    "hands.join": "hands.summaries.join",
    "hands.seat_hero": "hands.importing.seat_hero",
    "hands.combos": "hands.importing.combos",
    "hands.payouts": "hands.prizes.payouts",
    "hands.inherit": "hands.prizes.inherit",
    "hands.phh": "hands.importing.phh",
    "hands.stats": "hands.stats.player",
    "reports.tables": "hands.database.tables",
    "reports.hold": "hands.database.hold",
    "reports.scope": "hands.database.scope",
    "reports.find": "hands.finding.find",
    "reports.results": "hands.results.results",
    "reports.sittings": "hands.results.sittings",
    "reports.stats": "hands.stats.stats",
    "reports.spot": "hands.spots.spot",
    "reports.opponents": "hands.opponents.opponents",
    "reports.opponent": "hands.opponents.opponent",
    "reports.tournaments": "hands.returns.tournaments",
    "reports.lines": "hands.lines.lines",
    "review.hands": "hands.review.hands",
    "review.grades": "grading.grades.stored",
    "review.rakes": "hands.rakes.learn",
    "review.rake": "hands.rakes.read",
    "review.totals": "hands.review.totals",
    "review.links": "hands.review.links",
    "hands.share": "hands.sharing.share",
    "hands.shared": "hands.sharing.shared",
    "today.training": "home.today.training",
    "today.imports": "home.today.imports",
    "concepts.form": "lessons.pages.form",
    "concepts.show": "lessons.pages.show",
    "concepts.facts": "lessons.pages.facts",
    "concepts.question": "lessons.pages.question",
    "concepts.round": "lessons.course.deal",
    "preflop.node": "preflop.charts.node",
    "preflop.base": "preflop.charts.base",
    "preflop.all": "preflop.charts.every_decision",
    "preflop.games": "preflop.charts.games",
    "preflop.explore": "preflop.explorer.explore",
    "preflop.carry": "preflop.explorer.carry",
    "preflop.walk": "preflop.walk.walk",
    "preflop.paste": "preflop.form.paste",
    "explorer.show": "solver.page.show",
    "explorer.lock": "solver.page.lock",
    "explorer.save": "solver.page.save",
    "explorer.paste": "solver.paste.hand",
    "explorer.receive": "solver.page.receive",
    "solver.estimate": "solver.solve.estimate",
    "solver.solve": "solver.solve.solve",
    "solver.study": "solver.study.study",
    "study.postflop": "study.postflop.show",
    "study.lock": "study.postflop.lock",
    "study.runouts": "study.runouts.report",
    "study.preflop": "study.preflop.details",
    "study.why": "study.reasons.explain",
    "study.open": "study.opening.fields",
    "icm.calculate": "tournament.icm.calculate",
    "icm.stacks": "tournament.icm.stacks",
    "icm.payouts": "tournament.icm.payouts",
    "icm.presets": "tournament.icm.presets",
    "paste.table": "tournament.paste.table",
    "pushfold.solve": "tournament.pushfold.solve",
    "pushfold.spot": "tournament.pushfold.find_spot",
    "pushfold.explain": "tournament.pushfold.explain",
    "pushfold.by_stack": "tournament.pushfold.by_stack",
    "reshove.solve": "tournament.reshove.solve",
    "reshove.explain": "tournament.reshove.explain",
    "reshove.by_stack": "tournament.reshove.by_stack",
    "table.positions": "tournament.table.positions",
    "table.layouts": "tournament.table.layouts",
    "table.rescale": "tournament.table.rescale",
    "history.sheet": "trainer.history.sheet",
    "history.report": "trainer.history.report",
    "history.leaks": "trainer.history.leaks",
    "history.due": "trainer.history.due",
    "history.summary": "trainer.history.summary",
    "history.answered": "trainer.history.answered",
    "trainer.menu": "trainer.menu.menu",
    "trainer.play": "trainer.play.play",
    "trainer.range": "trainer.play.range",
    "puzzles.deal": "trainer.puzzles.deal",
    "puzzles.grade": "trainer.puzzles.grade",
}


class Signature(NamedTuple):
    fields: Any
    step: Any  # Whatever may arrive on the way, the result included.
    result: Any


def handler(name: str) -> Callable[..., Any]:
    """Modules load on first use, so that a page pays only for the tool that it shows."""
    module, _, function = ENDPOINTS[name].rpartition(".")
    return getattr(import_module(f"pycore.api.{module}"), function)


def signature(name: str) -> Signature:
    request, answer = handler(name).__annotations__.values()
    (fields,), parts = get_args(request), get_args(answer)
    if not hasattr(getattr(answer, "__origin__", None), "__next__"):
        return Signature(fields, answer, answer)
    result = parts[-1]
    return Signature(fields, (Progress if parts[0] is float else parts[0]) | result, result)
