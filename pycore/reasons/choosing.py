"""Which claims explain a verdict: one for the right play, and one more for what was played instead."""

from collections.abc import Iterator

from pycore.cards.combos import CLASS_SIZES
from pycore.grading.decision import Option
from pycore.reasons import calls, claims, wagers
from pycore.reasons.claims import Claim
from pycore.reasons.constants import MANY, MIXED_FROM, STRONG
from pycore.reasons.evidence import Evidence
from pycore.reasons.matchups import share
from pycore.reasons.price import calling_option, pressure, price
from pycore.reasons.replies import bets_after_a_check
from pycore.table.actions import ALL_IN, CHECK, FOLD, FOLDS

Candidates = Iterator[Claim | None]  # The most telling first. None is a claim that does not hold.


def claims_for(evidence: Evidence, chosen: str | None) -> list[Claim]:
    """At most two. `chosen` is the id of the option that was played, if one was."""
    played = next((option for option in evidence.options if option.id == chosen), None)
    if not evidence.evs:
        return _first(_unsolved(evidence, played))
    right = [option for option in evidence.options if evidence.is_slight(evidence.loss(option))]
    mixed = sorted((one for one in right if one.freq >= MIXED_FROM), key=lambda one: -one.freq)
    lead = played if played and played in mixed else max(right, key=lambda option: option.freq)
    found = _first(_case_for(evidence, lead, played))
    if played and played != lead:
        if played.action == FOLD and found == [_opening(evidence, lead)]:
            return found  # It says what the fold gives up.
        more = _case_against(evidence, played, lead)
    elif len(mixed) > 1:
        other = next(other for other in mixed if other != lead)
        more = iter([claims.Mix(lead, other, wagers.purpose(evidence, other))])
    else:
        more = _support(evidence, lead)
    return found + _first(claim for claim in more if claim not in found)


def _first(candidates: Candidates) -> list[Claim]:
    return next(([claim] for claim in candidates if claim), [])


def _case_for(evidence: Evidence, lead: Option, played: Option | None) -> Candidates:
    call, wager = calling_option(evidence), _best_wager(evidence, lead)
    if lead.action == CHECK:
        yield from _case_for_a_check(evidence)
    elif lead == call:
        yield price(evidence, lead)
    elif lead.action != FOLD:
        yield wagers.case_for(evidence, lead)
        yield _opening(evidence, lead)
        # A raise over an all-in is, above all, a call of it.
        is_calling = evidence.point and evidence.point.faces_all_in
        yield price(evidence, call) if call and is_calling and evidence.evs[call.id] > 0 else None
    elif call and (played == call or not _is_first_in(evidence)):
        yield price(evidence, call)
    elif wager := played if played and played.size else wager:
        yield _against(evidence, wager)
        yield _opening(evidence, wager if wager == played else _runner_up(evidence, lead))
        yield _bare_risk(evidence, wager) if not evidence.is_slight(evidence.loss(wager)) else None
    if evidence.board or not _is_first_in(evidence):
        yield claims.Equity(evidence.equity, lead)
    if other := _runner_up(evidence, lead):
        yield _margin(evidence, other, lead)


def _case_for_a_check(evidence: Evidence) -> Candidates:
    strategy, faced, point = evidence.strategy, evidence.faced, evidence.point
    if strategy is None or faced is None or point is None or not evidence.board:
        return
    worse, bets = evidence.matchups.worse, bets_after_a_check(strategy)
    if bets is not None and evidence.equity >= STRONG:
        induced = claims.Induces(share(bets, faced), share(worse, faced * bets))
        yield induced if induced.bets >= MANY and induced.worse >= 0.5 else None
    ahead = share(worse, faced)
    yield claims.Showdown(evidence.made, ahead, evidence.equity, evidence.draw, point.closes_action)


def _case_against(evidence: Evidence, played: Option, lead: Option) -> Candidates:
    call = calling_option(evidence)
    if evidence.is_slight(evidence.loss(played)):
        pass
    elif played == call and lead.action == FOLD:
        yield from calls.case_against(evidence)
    elif played == call:
        yield price(evidence, call) if _loses(evidence, call) else None
    elif played.size and lead.size and lead != call:
        yield wagers.size(evidence, lead, played)
        yield _bare_risk(evidence, played)
    elif played.size:
        yield wagers.case_against(evidence, played)
        yield _pressure(evidence, played, is_own=True)
        yield _bare_risk(evidence, played)
        yield calls.dominated(evidence, played)
        yield _opening(evidence, played)
        yield from (
            calls.case_against(evidence) if lead.action == FOLD and call and _loses(evidence, call) else ()
        )
    elif lead.size:
        yield _pressure(evidence, lead, is_own=False)
    yield _margin(evidence, played, lead)


def _support(evidence: Evidence, lead: Option) -> Candidates:
    """More on a play that has no rival in the mix."""
    call, wager = calling_option(evidence), _best_wager(evidence, lead)
    is_costly = wager is not None and wager != call and not evidence.is_slight(evidence.loss(wager))
    if lead.size and lead != call:
        yield _pressure(evidence, lead, is_own=False)
        yield wagers.blocker(evidence, lead)
        yield _opening(evidence, lead)
        yield wagers.size(evidence, lead, wager) if wager and is_costly else None
    elif lead.action == FOLD and _is_first_in(evidence) and wager:
        yield _pressure(evidence, wager, is_own=True)
        yield _opening(evidence, _runner_up(evidence, lead))
        yield wagers.case_against(evidence, wager)
    elif lead.action == FOLD:
        yield from calls.case_against(evidence)
    else:
        if wager and (lead.action == CHECK or (is_costly and evidence.equity >= STRONG)):
            yield wagers.case_against(evidence, wager)
        yield from calls.case_for(evidence) if call else ()


def _loses(evidence: Evidence, option: Option) -> bool:
    """Whether a fold would be clearly better."""
    return not evidence.is_slight(-evidence.evs[option.id])


def _against(evidence: Evidence, wager: Option | None) -> Claim | None:
    """Nothing is held against a bet that would be graded as right."""
    is_costly = wager and not evidence.is_slight(evidence.loss(wager))
    return wagers.case_against(evidence, wager) if wager and is_costly else None


def _bare_risk(evidence: Evidence, option: Option) -> claims.Risk | None:
    """For a weak hand's bet whose reply is not solved."""
    return wagers.risk(evidence, option) if not evidence.reply(option) and evidence.equity < 0.5 else None


def _opening(evidence: Evidence, option: Option | None) -> claims.Opening | None:
    strategy = evidence.strategy
    if not (strategy and option) or not _is_first_in(evidence) or FOLDS not in strategy.moves:
        return None
    plays = 1 - share(strategy.freq[strategy.moves.index(FOLDS)], strategy.range * CLASS_SIZES)
    return claims.Opening(option, plays, evidence.evs[option.id])


def _pressure(evidence: Evidence, option: Option, *, is_own: bool) -> claims.Pressure | None:
    """Against the opponent who is likeliest to call an all-in."""
    point, reply = evidence.point, evidence.reply(option) if option.id == ALL_IN else None
    if point is None or reply is None or (not is_own and reply.folds < 0.5):
        return None
    return pressure(point, reply.caller, is_own=is_own)


def _best_wager(evidence: Evidence, but: Option) -> Option | None:
    others = [option for option in evidence.options if option.size and option != but]
    return min(others, key=evidence.loss, default=None)


def _runner_up(evidence: Evidence, lead: Option) -> Option | None:
    return min((option for option in evidence.options if option != lead), key=evidence.loss, default=None)


def _margin(evidence: Evidence, option: Option, lead: Option) -> claims.Margin:
    loss = evidence.loss(option)
    purpose = "" if option.size else wagers.purpose(evidence, lead)
    return claims.Margin(option, lead, loss, evidence.is_slight(loss), purpose)


def _is_first_in(evidence: Evidence) -> bool:
    point = evidence.point
    return point is not None and not point.board and all(move == FOLDS for _, move in point.before)


def _unsolved(evidence: Evidence, played: Option | None) -> Candidates:
    """Only what the table shows, and what a rule of thumb assumed."""
    point = evidence.point
    if point and point.board and evidence.source == "thumb":
        situation = point.situation(evidence.hand)
        yield claims.Guess(evidence.equity, situation.rivals, situation.price if point.to_call else None)
    if point and point.to_call and not _is_first_in(evidence):
        cost = point.to_call / point.setup.big_blind
        yield claims.Odds(cost, evidence.pot, cost / (cost + evidence.pot))
    if evidence.board:
        matchups = evidence.matchups
        yield claims.Standing(evidence.made, share(matchups.worse, matchups.left), evidence.draw)
    yield wagers.risk(evidence, played) if played else None
