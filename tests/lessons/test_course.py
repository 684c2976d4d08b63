"""The course: its words, and its hands. Showdowns and outs are checked against PokerKit."""

import re
from functools import cache

import markdown
import pytest
from pokerkit import StandardHighHand
from pytest import approx

from pocketnash.site.templating import DOCS, render_page
from pycore import api
from pycore.cards.combos import COMBO_INDEX
from pycore.cards.deck import CARD_NAMES, format_cards, parse_cards
from pycore.errors import InputError
from pycore.grading.constants import EV_INACCURACY, FREQUENCY_INACCURACY
from pycore.lessons.course import ROUND, STEPS, c_bet
from pycore.lessons.course.hand_rankings import RANKINGS, best_five
from pycore.strategy.postflop.pots import library
from pycore.table.seats import SIX_MAX
from tests.lessons.terms import GLOSSARY_TERMS, WITHIN_ENTRIES, used

ROUNDS = {"c-bet": 2, "pot-odds": 3}  # The others deal in no time.
# A heading names what its page is about to explain. The hands are read from the endpoint.
_UNREAD = re.compile(r"<h1>.*?</h1>|<nav.*?</nav>|<script.*?</script>|<pn-step.*?</pn-step>", re.DOTALL)


@cache
def dealt(step):
    rounds = (api.call("concepts.round", {"step": step, "number": n}) for n in range(ROUNDS.get(step, 20)))
    return [hand for one in rounds for hand in one["hands"]]


@cache
def page(step):
    text = render_page(DOCS / f"start/{step}.md").split("---\n", 2)[2]
    return _UNREAD.sub("", markdown.markdown(text, extensions=["tables", "md_in_html"]))


def explained(step):
    return {term.lower() for term in re.findall(r"<dfn>(.*?)</dfn>", page(step))}


def words_of(hand):
    """All that the page shows of it, before and after the answer."""
    words = [hand["text"], hand["why"], *(name for name, _ in hand["cards"])]
    for answer in hand["answers"]:
        grades = answer["grade"].get("scales", {"": answer["grade"]}).values()
        words += [answer["label"], *(grade["grade"] for grade in grades)]
    for grid in (block["data"] for block in hand["blocks"]):
        words += [grid["label"], *(action["label"] for action in grid["actions"])]
    if scene := hand["scene"]:
        words += ["bb", *(f"{seat['position']} {seat['said']}" for seat in scene["seats"])]
        words += [street["street"] for street in scene["log"]]
        words += [line["text"] for street in scene["log"] for line in street["lines"]]
    return " . ".join(words)


def right_answer(hand):
    (right,) = (answer["label"] for answer in hand["answers"] if answer["grade"]["right"])
    return right


def test_the_terms_are_the_glossary_s():
    glossary = (DOCS / "learn/glossary.md").read_text("utf-8")
    assert {"kicker", "3-bet", "ev", "in position"} <= GLOSSARY_TERMS
    assert used(WITHIN_ENTRIES, glossary) == set(WITHIN_ENTRIES)
    assert used(GLOSSARY_TERMS, "You opened from a seat, and every bet lost") == {"open", "seats"}


def test_no_term_is_used_before_it_is_explained():
    unknown = GLOSSARY_TERMS.union(*map(explained, STEPS))
    assert used(unknown, " ".join(step.summary for step in STEPS.values())) == set()
    early = {}
    for step in STEPS:
        # Every other part is a term at its explanation.
        for place, part in enumerate(re.split(r"<dfn>(.*?)</dfn>", page(step))):
            if place % 2:
                unknown -= {term for term in used(unknown, part) if term in part.lower()}
            else:
                early |= dict.fromkeys(used(unknown, re.sub(r"<[^>]*>", " ", part)), f"the page of {step}")
        early |= dict.fromkeys(used(unknown, " . ".join(map(words_of, dealt(step)))), f"a hand of {step}")
    assert early == {}


@pytest.mark.parametrize("step", STEPS)
def test_every_hand_has_one_right_answer_on_every_scale(step):
    assert len(dealt(step)) % ROUND == 0
    for hand in dealt(step):
        for answer in hand["answers"]:
            scales = answer["grade"].get("scales", {}).values()
            assert all(grade["right"] == (answer["label"] == right_answer(hand)) for grade in scales)
    assert len(set(map(right_answer, dealt(step)[:ROUND]))) > 1


def test_an_unknown_step_is_refused():
    with pytest.raises(InputError, match="position"):
        api.call("concepts.round", {"step": "dealing"})


def test_the_rankings_rise():
    hands = [StandardHighHand(example) for _, example in RANKINGS]
    assert sorted(hands) == hands
    assert [hand.entry.label.value for hand in hands] == [name for name, _ in RANKINGS]


def test_hands_are_named_and_showdowns_won_as_in_pokerkit():
    for hand in dealt("hand-rankings"):
        cards = dict(hand["cards"])
        own = StandardHighHand.from_game(cards["You"], cards["Board"])
        if "Your opponent" in cards:
            other = StandardHighHand.from_game(cards["Your opponent"], cards["Board"])
            assert right_answer(hand) == (
                "You" if own > other else "Your opponent" if other > own else "A split pot"
            )
        else:
            assert right_answer(hand) == own.entry.label.value
        assert StandardHighHand(re.search(r"\[(\w{10})\]", hand["why"])[1]) == own


@pytest.mark.parametrize(
    ("seven", "five"), [("As2d3c4h5sKdKh", "5s4h3c2dAs"), ("3s3d3cAhAs9d2h", "3s3d3cAsAh")]
)
def test_five_cards_are_shown_as_players_read_them(seven, five):
    assert format_cards(best_five(parse_cards(seven))) == five


def test_the_later_seat_is_in_position_but_for_the_blinds():
    order = [*SIX_MAX[4:], *SIX_MAX[:4]]
    for hand in (hand for hand in dealt("position") if hand["scene"]):
        hero, rival = re.findall(r"\((\w+)\)", hand["text"])
        assert {seat["position"] for seat in hand["scene"]["seats"] if not seat["folded"]} == {hero, rival}
        assert (right_answer(hand) == "You") == (order.index(hero) > order.index(rival))


def test_a_call_is_worth_what_dealing_every_river_gives():
    for hand in (hand for hand in dealt("pot-odds") if hand["answers"][-1]["label"] == "Call"):
        scene = hand["scene"]
        board, (rival, hero) = scene["board"], (seat for seat in scene["seats"] if seat["cards"])
        rivers = [board + card for card in CARD_NAMES if card not in board + hero["cards"] + rival["cards"]]
        best = StandardHighHand.from_game
        wins = sum(best(hero["cards"], river) > best(rival["cards"], river) for river in rivers)
        ev = wins / len(rivers) * (scene["pot"] + rival["bet"]) - rival["bet"]
        assert rival["stack"] == 0
        assert [answer["grade"]["ev_loss"] for answer in hand["answers"]] == approx([max(ev, 0), max(-ev, 0)])


def test_the_c_bet_s_reason_is_that_of_its_right_answer():
    for hand in dealt("c-bet"):
        assert (right_answer(hand) == "Check") == hand["why"].startswith(c_bet.GIVE_UP)


@pytest.mark.parametrize("reason", c_bet.CASES, ids=lambda reason: reason[:20])
def test_no_c_bet_hand_marks_as_wrong_what_the_flop_library_plays(reason):
    for case in c_bet.CASES[reason]:
        board, hand = (tuple(parse_cards(cards)) for cards in case.split())
        seen, is_check = c_bet.outlook(hand, board), reason == c_bet.GIVE_UP
        assert (seen.check - seen.bet) * (1 if is_check else -1) > EV_INACCURACY * c_bet.POT, case
        if reason in (c_bet.BLUFF, c_bet.GIVE_UP):
            assert (seen.folds < 0.5) == is_check, case
        checked_to = library.lookup("100bb-btn-bb", board).at().after(0)
        checks = checked_to.strategy[0, COMBO_INDEX[hand]]
        assert checked_to.weights[1, COMBO_INDEX[hand]] > 0, case
        assert (1 - checks if is_check else checks) < FREQUENCY_INACCURACY, case
