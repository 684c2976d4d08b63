"""The case for a bet or a raise, the case against it, and the choice of its size."""

from pycore.arrays import Floats
from pycore.grading.decision import Option
from pycore.reasons import claims
from pycore.reasons.claims import Claim, Purpose
from pycore.reasons.constants import MANY, NOTABLE, RARE, SHOWDOWN_VALUE
from pycore.reasons.evidence import Evidence
from pycore.reasons.matchups import share
from pycore.reasons.replies import Reply

_PURPOSES: dict[type, Purpose] = {claims.Value: "value", claims.Bluff: "bluff", claims.Denial: "protection"}


def case_for(evidence: Evidence, option: Option) -> Claim | None:
    reply, matchups = evidence.reply(option), evidence.matchups
    if reply is None:
        return None
    if reply.folds > 1 - RARE:
        return claims.Steal(option, reply.folds, None)
    equity = share(matchups.equity, reply.stays)
    if _is_for_value(evidence, reply):
        worse = share(matchups.worse, reply.stays)
        return claims.Value(option, worse, equity, matchups.name_worse(reply.stays))
    if reply.folds < RARE or _is_unopened(evidence):
        return claims.Steal(option, reply.folds, equity)
    if share(matchups.better, reply.folded) >= MANY:
        hands = matchups.name_better(reply.folded)
        return claims.Bluff(option, reply.folds, hands, None if evidence.is_river else equity, evidence.draw)
    if evidence.draw and evidence.made in ("ace_high", "nothing"):
        return claims.Steal(option, reply.folds, equity, evidence.draw)
    denied = 1 - share(matchups.equity, reply.folded)
    if evidence.board and not evidence.is_river and reply.folds * denied >= NOTABLE:
        return claims.Denial(option, reply.folds, denied)
    return claims.Steal(option, reply.folds, equity)


def purpose(evidence: Evidence, option: Option) -> Purpose:
    return _PURPOSES.get(type(case_for(evidence, option)), "") if option.size else ""


def case_against(evidence: Evidence, option: Option) -> Claim | None:
    reply, matchups, faced = evidence.reply(option), evidence.matchups, evidence.faced
    if reply is None or faced is None or evidence.point is None:
        return None
    equity, hands = share(matchups.equity, reply.stays), matchups.name_better(reply.stays)
    is_called = reply.folds <= 1 - RARE
    if _is_unopened(evidence) and equity < 0.5 and is_called:
        return claims.Crowd(option, len(evidence.point.rivals), 1 - reply.folds, equity)
    held = faced / faced.sum()
    if equity >= 0.5 or not is_called:
        driven_out = _part(reply.folded @ matchups.worse, held @ matchups.worse)
        is_ahead = share(matchups.worse, faced) >= 0.5
        return claims.FoldsWorse(option, driven_out) if is_ahead and driven_out >= MANY else None
    has_showdown_value = share(matchups.worse, faced) >= SHOWDOWN_VALUE
    bare = risk(evidence, option)
    if bare and not has_showdown_value and reply.folds < bare.needed - RARE:
        return claims.FewFolds(option, reply.folds, bare.needed, None if evidence.is_river else equity)
    better_fold = _part(reply.folded @ matchups.better, held @ matchups.better)
    is_few = better_fold < MANY and held @ matchups.better >= RARE
    return claims.IntoBetter(option, reply.folds, better_fold if is_few else None, equity, hands)


def risk(evidence: Evidence, option: Option) -> claims.Risk | None:
    """None if an opponent is all in, and so cannot be bluffed."""
    point, at_risk = evidence.point, evidence.risk(option)
    if not (point and at_risk) or any(map(point.state.is_all_in, point.rivals)):
        return None
    return claims.Risk(option, at_risk, evidence.pot, at_risk / (at_risk + evidence.pot))


def size(evidence: Evidence, option: Option, other: Option) -> claims.Size | None:
    """Why `option` is the better of two sizes, if their replies show it."""
    reply, other_reply = evidence.reply(option), evidence.reply(other)
    at_risk, other_risk = evidence.risk(option), evidence.risk(other)
    if not (reply and other_reply and at_risk and other_risk):
        return None
    times, value = other_risk / at_risk, _is_for_value(evidence, reply)
    if value:
        own, others = (float(one.stays @ evidence.matchups.worse) for one in (reply, other_reply))
        holds = own > others + NOTABLE if times > 1 else own > others * times
    else:
        own, others = reply.folds, other_reply.folds
        holds = own < others < own * times if times > 1 else own > others + NOTABLE
    return claims.Size(option, other, value, own, others, times) if holds else None


def blocker(evidence: Evidence, option: Option) -> claims.Blocker | None:
    """For a bet that wants folds, and gets more of them for the cards that it holds."""
    reply = evidence.reply(option)
    if reply is None or _is_for_value(evidence, reply) or reply.folds < reply.folds_unblocked + NOTABLE:
        return None
    hands = evidence.matchups.name(reply.blocked)
    return claims.Blocker("folds", reply.folds, reply.folds_unblocked, hands) if hands else None


def _is_for_value(evidence: Evidence, reply: Reply) -> bool:
    matchups = evidence.matchups
    is_ahead = share(matchups.worse, reply.stays) >= 0.5 or not evidence.board
    return is_ahead and share(matchups.equity, reply.stays) >= 0.5


def _is_unopened(evidence: Evidence) -> bool:
    point = evidence.point
    return point is not None and not point.board and not point.bettors(point.state.street)


def _part(part: Floats | float, whole: Floats | float) -> float:
    return float(part / whole) if whole > 0 else 0.0
