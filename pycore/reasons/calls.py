"""What lies behind the price of a call: the hands that it beats and loses to, its outs and its blockers."""

from collections.abc import Iterator

from pycore.arrays import Floats
from pycore.cards.made_hands import draw_outs
from pycore.grading.decision import Option
from pycore.reasons import claims
from pycore.reasons.claims import Claim
from pycore.reasons.constants import DOMINATED_FROM, MANY, MONSTER, NOTABLE, STRONG
from pycore.reasons.evidence import Evidence
from pycore.reasons.matchups import share


def case_for(evidence: Evidence) -> Iterator[Claim | None]:
    """The most telling claim first. None is one that does not hold."""
    faced, matchups = _bettor(evidence), evidence.matchups
    if faced is None:
        return
    ahead, behind = share(matchups.worse, faced), share(matchups.better, faced)
    if evidence.draw and behind >= 0.5:
        yield claims.Outs(evidence.draw, len(draw_outs(evidence.hand, evidence.board)))
    yield _blocker(evidence, helps=True) if evidence.equity < STRONG else None
    worse, better = matchups.name_worse(faced), matchups.name_better(faced) if ahead < MONSTER else ()
    yield claims.Ranks(ahead, behind, worse, better) if worse and ahead >= MANY / 2 else None


def case_against(evidence: Evidence) -> Iterator[Claim | None]:
    faced, matchups = _bettor(evidence), evidence.matchups
    if faced is None:
        return
    yield dominated(evidence, None)
    yield _blocker(evidence, helps=False)
    ahead, behind = share(matchups.worse, faced), share(matchups.better, faced)
    yield claims.Ranks(ahead, behind, (), matchups.name_better(faced)) if behind >= 0.5 else None


def dominated(evidence: Evidence, option: Option | None) -> claims.Dominated | None:
    """By the hands that continue against a raise or, without one, by the raiser's."""
    reply = evidence.reply(option) if option else None
    weights = reply.stays if reply else None if option else evidence.faced
    if evidence.board or weights is None:
        return None
    dominating = evidence.matchups.dominating
    often = share(dominating, weights)
    return (
        claims.Dominated(option, often, evidence.matchups.name(weights * dominating))
        if often >= DOMINATED_FROM
        else None
    )


def _bettor(evidence: Evidence) -> Floats | None:
    """(hands,) The range of whoever bet last, if anyone has, and if it alone sets the hand's equity."""
    point = evidence.point
    if point is None or (point.board and len(point.rivals) > 1):
        return None
    return evidence.faced if point.bettors(point.state.street) else None


def _blocker(evidence: Evidence, *, helps: bool) -> claims.Blocker | None:
    strategy, faced, matchups = evidence.strategy, evidence.faced, evidence.matchups
    if strategy is None or faced is None or not evidence.is_river:
        return None
    whole = strategy.faced() * matchups.combos
    own, unblocked = share(matchups.worse, faced), share(matchups.worse, whole)
    hands = (matchups.name_better if helps else matchups.name_worse)(whole - faced)
    change = own - unblocked if helps else unblocked - own
    return claims.Blocker("wins", own, unblocked, hands) if hands and change >= NOTABLE else None
