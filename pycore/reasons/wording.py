"""Each claim as a sentence. A sentence says what its claim holds, and no more."""

from functools import singledispatch

from pycore.grading.constants import NEVER
from pycore.reasons import claims
from pycore.reasons.choosing import claims_for
from pycore.reasons.claims import Claim
from pycore.reasons.constants import MANY, MIXED_FROM, MONSTER, NOTABLE, SHOWDOWN_VALUE, TWO_WAYS
from pycore.reasons.evidence import Evidence
from pycore.reasons.phrases import DRAWS, bb, beats, count, doing, hands, only, part, percent, such_as, times
from pycore.table.actions import ALL_IN, CALL, CHECK, FOLD

_STAKES = {"rake": "after the rake", "prizes": "with the prizes", "bounties": "with the prizes and bounties"}
_PURPOSES = {"value": " for value", "bluff": " as a bluff", "protection": " for protection", "": ""}


def why(evidence: Evidence, chosen: str | None) -> str:
    """Empty where nothing is known that bears on the decision."""
    said = (_sentence(claim, evidence) for claim in claims_for(evidence, chosen))
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in said)


@singledispatch
def _sentence(claim: Claim, evidence: Evidence) -> str:
    """Without its capital and its full stop. The evidence only tells the street and the player's cards."""
    raise NotImplementedError(claim)


@_sentence.register
def _price(claim: claims.Price, _: Evidence) -> str:
    needed, equity, worth = claim.needed, claim.equity, claim.worth
    price = f"a call needs {percent(needed)} equity"
    if claim.stake != "chips" and abs(needed - claim.in_chips) >= NOTABLE / 2:
        price = f"{_STAKES[claim.stake]}, {price} rather than {percent(claim.in_chips)}"
    alone = " against the raiser" * bool(claim.callers or claim.behind)
    if claim.callers and worth is None:
        alone = f" against {claim.callers + 1} opponents"
    has = f"{percent(equity)}{alone or ' against their range'}"
    if claim.outlook == "close" and (worth is None or abs(worth - equity) < NOTABLE / 2):
        return f"{price} and you have {percent(equity)}, so it about breaks even"
    if worth is None or _speaks_for_itself(claim, worth):
        return f"{price}, and you have {'only ' * (claim.outlook == 'loses' and equity >= 0.01)}{has}"
    start = f"{price}; you have {percent(equity)}{alone}"
    ending = ", about break-even" * (claim.outlook == "close")
    if worth > equity:
        source = f"what your {DRAWS[claim.draw]} wins when it hits" if claim.draw else "the chips to come"
        if claim.outlook == "loses":
            return f"{start}, and even with {source} it is worth only {percent(worth)}"
        return f"{start}, and with {source} it is worth {percent(worth)}{ending}"
    joint, little = ("and", "") if claim.outlook == "gains" else ("but", "only ")
    if claim.faces_all_in:
        return f"{start}, {joint} {_drag(claim)} it is {little or 'still '}worth {percent(worth)}{ending}"
    kept = (
        f"{little}{percent(worth / equity)} of that, which {'still ' * (not little)}leaves {percent(worth)}"
    )
    return f"{start}, {joint} {_drag(claim)} you realize {kept}{ending}"


def _speaks_for_itself(claim: claims.Price, worth: float) -> bool:
    """Whether the equity alone is clearly on the side of the price that the call is."""
    lead = claim.equity - claim.needed
    if claim.outlook == "gains":
        return lead > NOTABLE / 3 and worth > claim.equity - NOTABLE
    return claim.outlook == "loses" and lead < -NOTABLE / 3


def _drag(claim: claims.Price) -> str:
    """What stands between a hand and its equity."""
    if claim.callers:
        return "in a multiway pot"
    if claim.behind:
        return f"with {count(claim.behind, 'player')} still to act"
    return "with more bets to face" if claim.in_position else "out of position"


@_sentence.register
def _return(claim: claims.Return, _: Evidence) -> str:
    cost = f"a call costs {bb(claim.cost)}"
    if claim.outlook == "close":
        return f"{cost}, and on average wins back about as much"
    if claim.back <= 0:
        return f"{cost}, and on average wins back none of it"
    return f"{cost}, and on average wins back {'only ' * (claim.outlook == 'loses')}{bb(claim.back)}"


@_sentence.register
def _ranks(claim: claims.Ranks, evidence: Evidence) -> str:
    worse, better = hands(claim.worse, evidence, "weaker"), hands(claim.better, evidence, "stronger")
    if not claim.worse:
        return f"you are behind {part(claim.behind)} of their range{f', including {better}' * bool(better)}"
    if not claim.better:
        return f"you are ahead of {part(claim.ahead)} of their range, including {worse}"
    if evidence.is_river:
        return f"you beat their {worse}, and lose to {better}"
    return f"you are ahead of hands such as {worse}, and behind {better}"


@_sentence.register
def _dominated(claim: claims.Dominated, evidence: Evidence) -> str:
    whose = "the hands that continue" if claim.option else "their range"
    kicker = f"{percent(claim.share)} of {whose} can pair one of your cards with a better kicker"
    return f"you are often dominated: {kicker}{such_as(claim.hands, evidence)}"


@_sentence.register
def _outs(claim: claims.Outs, _: Evidence) -> str:
    return f"you are usually behind now, but {count(claim.outs, 'card')} complete your {DRAWS[claim.draw]}"


@_sentence.register
def _value(claim: claims.Value, evidence: Evidence) -> str:
    start, examples = f"{doing(claim.option)} is for value", such_as(claim.hands, evidence, "weaker")
    if evidence.board:
        return f"{start}: {part(claim.worse)} of the hands that continue are worse{examples}"
    worse = f", and worse ones such as {hands(claim.hands, evidence)} pay you" * bool(claim.hands)
    return f"{start}: you have {percent(claim.equity)} against the hands that continue{worse}"


@_sentence.register
def _bluff(claim: claims.Bluff, evidence: Evidence) -> str:
    better = such_as(claim.hands, evidence, "stronger").removeprefix(",")
    folds = f"they fold {percent(claim.folds)} of the time, including better hands{better}"
    if claim.equity is None or (claim.equity < MANY and not claim.draw):
        return f"{doing(claim.option)} is a bluff: {folds}"
    kind = "is a semi-bluff" if claim.draw or claim.equity < TWO_WAYS else "wins in two ways"
    holder = f"your {DRAWS[claim.draw]} has" if claim.draw else "you have"
    return f"{doing(claim.option)} {kind}: {folds}, and {holder} {percent(claim.equity)} against the rest"


@_sentence.register
def _denial(claim: claims.Denial, _: Evidence) -> str:
    return (
        f"{doing(claim.option)} protects your hand: they fold {percent(claim.folds)} of the time, "
        f"and those hands had {percent(claim.denied)} equity against you"
    )


@_sentence.register
def _steal(claim: claims.Steal, _: Evidence) -> str:
    takes = f"takes the pot at once {percent(claim.folds)} of the time"
    if claim.equity is None:
        return f"{doing(claim.option)} {takes}"
    takes = takes if claim.folds >= NOTABLE else "gets hardly any folds"
    holder = f"your {DRAWS[claim.draw]} has" if claim.draw else "you have"
    rest = f"{holder} {percent(claim.equity)} against the hands that continue"
    return f"{doing(claim.option)} {takes}, and {rest}"


@_sentence.register
def _folds_worse(claim: claims.FoldsWorse, _: Evidence) -> str:
    return f"{doing(claim.option)} drives out {part(claim.share)} of the worse hands that could pay you"


@_sentence.register
def _into_better(claim: claims.IntoBetter, evidence: Evidence) -> str:
    rest = f"{'only ' * (claim.equity >= 0.01)}{percent(claim.equity)} equity"
    if claim.better_fold is not None:
        folded = f"folds out {only(claim.better_fold)} of the better hands"
        return f"{doing(claim.option)} {folded}, and leaves you {rest} when they continue"
    return (
        f"{doing(claim.option)} gets {percent(claim.folds)} folds, but leaves you {rest} "
        f"against the hands that continue{such_as(claim.hands, evidence, 'stronger')}"
    )


@_sentence.register
def _few_folds(claim: claims.FewFolds, _: Evidence) -> str:
    folds = f"gets {percent(claim.folds)} folds where a pure bluff needs {percent(claim.needed)}"
    rest = "" if claim.equity is None else f", and {percent(claim.equity)} equity does not make up for it"
    return f"{doing(claim.option)} {folds}{rest}"


@_sentence.register
def _crowd(claim: claims.Crowd, _: Evidence) -> str:
    behind = f"with {claim.behind} players to get through, " * (claim.behind > 1)
    meets = "is called" if claim.option.id == ALL_IN else "meets a call or a raise"
    return (
        f"{behind}{doing(claim.option)} {meets} {percent(claim.plays_on)} of the time, "
        f"and you have only {percent(claim.equity)} against those hands"
    )


@_sentence.register
def _risk(claim: claims.Risk, _: Evidence) -> str:
    return (
        f"{doing(claim.option)} risks {bb(claim.risk)} to win {bb(claim.pot)}, "
        f"so as a pure bluff it needs {percent(claim.needed)} folds"
    )


@_sentence.register
def _size(claim: claims.Size, _: Evidence) -> str:
    other, own, others = doing(claim.other), percent(claim.share), percent(claim.other_share)
    if claim.value and claim.times > 1:
        return f"{other} scares off worse hands: they pay {others} of the time instead of {own}"
    if claim.value:
        pay = f"worse hands pay it {others} of the time, and the larger size {own}"
        return f"{other} charges too little: {pay}"
    if claim.times > 1:
        return f"{other} risks {times(claim.times)} as much, and the folds rise only from {own} to {others}"
    return f"{other} puts on too little pressure: it gets {others} folds instead of {own}"


@_sentence.register
def _induces(claim: claims.Induces, _: Evidence) -> str:
    return (
        f"checking lets them bet into you: they do so {percent(claim.bets)} of the time, "
        f"and you are ahead of {part(claim.worse)} of those bets"
    )


@_sentence.register
def _showdown(claim: claims.Showdown, evidence: Evidence) -> str:
    own = beats(claim.made, evidence)
    if claim.ahead >= MONSTER and not (evidence.is_river and claim.closes):
        return f"{own} {part(claim.ahead)} of their range, and checking keeps those hands in"
    if claim.ahead >= SHOWDOWN_VALUE:
        aim = "takes that to showdown" if evidence.is_river and claim.closes else "keeps the pot small"
        return f"{own} {part(claim.ahead)} of their range, and checking {aim}"
    if evidence.is_river:
        return f"{own} {only(claim.ahead)} of their range, and checking risks nothing more"
    equity = f"{percent(claim.equity)} equity"
    has = (
        f"your {DRAWS[claim.draw]} has {equity}"
        if claim.draw
        else f"you have {'only ' * (claim.equity < TWO_WAYS)}{equity}"
    )
    if claim.closes:
        return f"{has}, and checking takes a free card"
    return f"{has}, and checking keeps the pot small until you improve"


@_sentence.register
def _blocker(claim: claims.Blocker, evidence: Evidence) -> str:
    blocked, own, unblocked = hands(claim.hands, evidence), percent(claim.share), percent(claim.unblocked)
    if claim.what == "folds":
        return f"your cards block {blocked}, which lifts the folds from {unblocked} to {own}"
    if claim.share > claim.unblocked:
        return f"your cards block their {blocked}, so you beat {own} of their bets rather than {unblocked}"
    return f"your cards block the hands that you beat: they are {own} of the bets rather than {unblocked}"


@_sentence.register
def _pressure(claim: claims.Pressure, _: Evidence) -> str:
    loses = f"lose {times(claim.factor)} as much prize money as"
    if claim.is_own:
        return f"all in against {claim.seat}, you can {loses} you can win"
    return f"the prizes make a call hard: all in against you, {claim.seat} can {loses} they can win"


@_sentence.register
def _opening(claim: claims.Opening, evidence: Evidence) -> str:
    plays = f"the solution plays {part(claim.plays)} of the hands from this seat"
    if evidence.is_slight(abs(claim.ev)):
        return f"{plays}, and this one is right on the edge"
    if claim.ev > 0:
        return f"{plays}, and this one makes {bb(claim.ev)} on average"
    return f"{plays}, and with this one {doing(claim.option)} loses {bb(-claim.ev)} on average"


@_sentence.register
def _mix(claim: claims.Mix, evidence: Evidence) -> str:
    other = doing(claim.other) + _PURPOSES[claim.purpose]
    # A fold, or the answer to an all-in, leaves no later play to disguise.
    if FOLD in (claim.option.action, claim.other.action) or (evidence.point and evidence.point.faces_all_in):
        return f"with nothing between them, the solution mixes {doing(claim.option)} and {doing(claim.other)}"
    if claim.option.size and claim.other.size:
        return f"{doing(claim.other)} earns about the same, so the solution uses both sizes"
    return f"{other} earns about the same, and mixing the two keeps you hard to read"


@_sentence.register
def _margin(claim: claims.Margin, _: Evidence) -> str:
    option, played, loss = claim.option, doing(claim.option), bb(claim.loss)
    if claim.is_slight:
        how_often = "never" if option.freq < NEVER else "seldom"
        rarely = f", though the solution {how_often} does it with this hand" * (option.freq < MIXED_FROM)
        return f"{played} {'is as good' if claim.loss < 0.005 else f'gives up only {loss}'}{rarely}"
    if option.action == FOLD:
        return f"folding gives up a hand that is worth {loss}"
    played = "just " * (option.action == CALL and claim.best.action != FOLD) + played
    if claim.purpose == "value":
        return f"{played} leaves {loss} of that value behind"
    if claim.purpose:
        return f"{played} lets all those hands stay in, and earns {loss} less"
    return f"{played} {f'loses {loss}' if claim.best.action == FOLD else f'earns {loss} less'} on average"


@_sentence.register
def _equity(claim: claims.Equity, evidence: Evidence) -> str:
    has = f"you have {percent(claim.equity)} equity against their range"
    if claim.option.action == CHECK and not evidence.board:
        return f"{has}, and checking takes it to the flop for free"
    if claim.option.action == FOLD:
        return f"{has}, which is too little to play on with"
    return f"{has}, and {doing(claim.option)} makes the most of it"


@_sentence.register
def _guess(claim: claims.Guess, _: Evidence) -> str:
    has = f"you have about {percent(claim.equity)}"
    if claim.needed is None:
        fair = percent(1 / (claim.opponents + 1))
        return f"against {count(claim.opponents, 'random hand')} {has}, where an even share is {fair}"
    return f"a call needs {percent(claim.needed)} equity, and on a rough guess at their hands {has}"


@_sentence.register
def _odds(claim: claims.Odds, _: Evidence) -> str:
    needs = f"in chips it needs {percent(claim.needed)} equity"
    return f"a call costs {bb(claim.cost)} to win {bb(claim.pot)}, so {needs}"


@_sentence.register
def _standing(claim: claims.Standing, evidence: Evidence) -> str:
    own = f"{beats(claim.made, evidence)} {part(claim.ahead)} of all possible hands"
    return f"{own}, and you have a {DRAWS[claim.draw]}" if claim.draw else own
