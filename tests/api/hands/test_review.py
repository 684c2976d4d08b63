"""Grading imported hands, their summaries, and their links."""

import json
from itertools import combinations, product
from random import Random

import pytest
from phevaluator import evaluate_cards

from pycore import api
from pycore.cards.deck import CARD_NAMES
from pycore.grading.constants import SETTINGS
from pycore.grading.records import decision_of, grade_of
from pycore.grading.topics import concepts_of
from pycore.hands.all_in import expected_net
from pycore.hands.review import follow, hole_cards, setup_of
from pycore.hands.summary import ev_loss
from pycore.lessons.topics import NAMES
from pycore.payoffs.payoff import CHIPS
from pycore.strategy import cache
from pycore.strategy.follower import Follower
from pycore.strategy.situations import situation_of
from tests.hands.dealing import deal
from tests.hands.writers import WRITERS


def hand(actions, stacks=(100,) * 6, hero=None, tournament=None, **fields):
    """From PHH actions, with blinds of 0.5 and 1."""
    blinds = [0.5, 1] + [0] * (len(stacks) - 2)
    text = f"""variant = 'NT'
antes = {[0] * len(stacks)}
blinds_or_straddles = {blinds}
min_bet = 1
starting_stacks = {list(stacks)}
actions = {actions.split(", ")}"""
    result = api.call("hands.read", {"text": text})
    assert result["skipped"] == []
    return json.loads(json.dumps(result["hands"][0])) | {"hero": hero, "tournament": tournament} | fields


def reviewed(record, until="river", **fields):
    answer = api.call("review.hands", {"hands": [{"record": record, **fields}], "until": until})["hands"][0]
    assert "error" not in answer
    return answer


FOLDED_ACES = "d dh p2 AhAd, d dh p6 KsKc, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 f, p2 f"
SHOVE = "d dh p1 7c2d, d dh p2 AhAd, d dh p3 KsKc, p3 cbr 8, p1 f, p2 cc, d db Kd8h3s, d db 4c, d db 9d"
LIMPED = (
    "d dh p1 4s4d, d dh p2 AhKh, p3 cc, p4 f, p5 f, p6 f, p1 cc, p2 cc, d db QhJhTh, p1 cbr 2, p2 f, p3 f"
)


def test_the_hero_is_graded_or_else_everyone_whose_cards_are_known():
    assert [d["seat"] for d in reviewed(hand(FOLDED_ACES))["decisions"]] == ["BTN", "BB"]
    answer = reviewed(hand(FOLDED_ACES, hero=1))
    (decision,) = answer["decisions"]
    assert hand(FOLDED_ACES)["actions"][decision["at"]] == [0, 1, "fold", 0]
    summary = answer["summary"]
    assert (summary["decisions"], summary["graded"], summary["flags"], summary["line"]) == (1, 1, 1, "0cf")
    assert summary["lost"] == pytest.approx(decision_of(decision).ev_loss, abs=1e-3)
    assert {"blind-defence", "equity", "ev"} <= set(summary["concepts"])


def test_without_a_reference_there_are_flags_and_a_reason_but_no_loss():
    answer = reviewed(hand(LIMPED, hero=1))
    assert [decision.get("flags") for decision in answer["decisions"]] == [None, ["folded_nuts"]]
    assert ["reason" in decision for decision in answer["decisions"]] == [False, True]
    assert [answer["summary"][key] for key in ("decisions", "graded")] == [2, 1]
    assert ev_loss(answer["decisions"][1]) == 0


def test_the_quick_pass_leaves_whatever_needs_a_solve():
    for record in (hand(LIMPED, hero=1), hand(SHOVE, (30, 20, 8), hero=1, tournament="1")):
        cache.clear()
        quick, full = reviewed(record, "preflop"), reviewed(record)
        assert (quick["complete"], full["complete"]) == (False, True)
        assert quick["decisions"] == full["decisions"][: len(quick["decisions"])] != full["decisions"]


def test_payouts_grade_a_short_stack_as_the_calculator_does():
    record = hand(SHOVE, (30, 20, 8), hero=1, tournament="1")
    link = api.call("review.links", {"record": record, "payouts": [65, 35]})["links"][0]
    assert (link["tool"], link["fields"]["seat"], link["fields"]["vs"]) == ("tools/push-fold/", "BB", "BTN")
    nodes = api.call("pushfold.solve", link["fields"])["nodes"]
    prize = next(node for node in nodes if (node["seat"], node["all_in"]) == (2, [0]))["ev"]["AA"]
    (decision,) = reviewed(record, payouts=[65, 35])["decisions"]
    assert decision["options"][1]["ev"] == pytest.approx(prize * 58 / 100, abs=1e-3)


def knockout(actions, stacks, heads):
    record = hand(actions, stacks, hero=1, tournament="1")
    players = [player | {"bounty": head} for player, head in zip(record["players"], heads, strict=True)]
    return record | {"players": players}


@pytest.mark.parametrize("kind", ["fixed", "progressive"])
def test_bounties_grade_a_short_stack_as_the_calculator_does_and_are_dealt_again(kind):
    record, prizes = knockout(SHOVE, (30, 20, 8), (5, 10, 45)), {"payouts": [65, 35], "bounties": kind}
    fields = api.call("review.links", {"record": record, **prizes})["links"][0]["fields"]
    assert (fields["bounties"], bool(fields["progressive"])) == ("45,5,10", kind == "progressive")
    nodes = api.call("pushfold.solve", fields)["nodes"]
    prize = next(node for node in nodes if (node["seat"], node["all_in"]) == (2, [0]))["ev"]["AA"]
    (decision,) = reviewed(record, **prizes)["decisions"]
    assert decision["options"][1]["ev"] == pytest.approx(prize * 58 / (100 + 60), abs=1e-3)
    assert "The bounties count" in decision["notes"][-1]
    again = Follower.again(decision).advice(hole_cards(decision["hand"]))
    assert again.options[1].ev == pytest.approx(decision["options"][1]["ev"], abs=1e-3)


def test_there_is_no_grade_that_leaves_out_a_hands_bounties():
    short, deep = knockout(SHOVE, (30, 20, 8), (5,) * 3), knockout(FOLDED_ACES, (100,) * 6, (5,) * 6)
    for record, prizes in (
        (short, {"bounties": "fixed"}),
        (short, {"payouts": [65, 35]}),
        (deep, {}),
    ):
        assert "bounties" in reviewed(record, **prizes)["decisions"][0]["reason"]
    assert "in chips" in reviewed(hand(FOLDED_ACES, hero=1, tournament="1"))["decisions"][0]["notes"][-1]


def test_links_open_the_street_with_its_real_sizes():
    record = hand(
        "d dh p1 9s8s, d dh p2 AhKh, p3 f, p4 f, p5 f, p6 f, p1 cc, p2 cc, d db Qh7d2c, p1 cc, p2 cc, "
        "d db 3s, p1 cc, p2 cc, d db Ac, p1 cbr 1.37, p2 cbr 4.2, p1 f",
        hero=1,
    )
    at = len(record["actions"]) - 3
    equity, solver = (
        link["fields"] for link in api.call("review.links", {"record": record, "at": at})["links"]
    )
    assert (equity["p1"], equity["board"]) == ("AhKh", "Qh7d2c3sAc")
    assert api.call("equity.calculate", {"ranges": [equity["p1"], equity["p2"]], "board": equity["board"]})[
        "exact"
    ]
    assert [solver[key] for key in ("pot", "stack", "lines", "line")] == [
        "2",
        "99",
        "bet:1.37 raise:4.2 fold",
        "bet:1.37",
    ]
    shown = api.call("explorer.show", solver | {"target": 5})
    assert "raise:4.2" in json.dumps(shown["node"])
    # A third of this pot is less than the smallest bet.
    assert (solver["oop_seat"], solver["ip_seat"], solver["river_ip_bets"]) == ("SB", "BB", "50%, 75%, 150%")


def test_random_hands_are_followed_to_their_end_and_summed_as_their_grades_are():
    random = Random(3)
    texts = [WRITERS["PokerStars"][0](deal(random)) for _ in range(200)]
    records = api.call("hands.read", {"text": "\n\n".join(texts)})["hands"]
    # Few random tables are near enough to a chart for a grade.
    for opener, size in product(("AhKd", "Jc9c", "7c2d"), (2, 2.5, 3)):
        for held, reply in product(("QsQc", "8s3h"), ("f", "cbr 11, p6 f")):
            dealt = f"d dh p2 {held}, d dh p6 {opener}"
            records.append(hand(f"{dealt}, p3 f, p4 f, p5 f, p6 cbr {size}, p1 f, p2 {reply}"))
    answers = api.call("review.hands", {"hands": [{"record": r} for r in records], "until": "preflop"})[
        "hands"
    ]
    assert sum(answer["summary"]["graded"] for answer in answers) > 30
    for answer in answers:
        decisions, summary = answer["decisions"], answer["summary"]
        assert "error" not in answer
        assert not answer["complete"] or len(decisions) == summary["decisions"]
        grades = [[grade_of(decision, setting) for decision in decisions] for setting in SETTINGS]
        levels = [[own["level"] for own in row if own["counts"]] for row in grades]
        assert summary["levels"] == "".join(str(max(row)) for row in levels if row)
        for decision, graded in zip(decisions, grades[0], strict=True):
            assert ev_loss(decision) == pytest.approx(graded["ev_loss"] or 0)
            assert set(concepts_of(decision)) <= set(NAMES)
            assert situation_of(Follower.again(decision).point) == decision["situation"]


def test_real_hands_are_followed_to_the_river_with_the_pot_that_the_import_found(shared):
    files = [{"name": file.name, "content": file.read_bytes()} for file in shared.glob("hands/*/*")]
    for record in api.call("hands.read", {"files": files})["hands"]:
        actions = record["actions"]
        followed = [
            (at, follower.state.pot)
            for at, follower, _ in follow(record, setup_of(record, CHIPS), len(actions))
        ]
        wagers = [
            at for at, (_, _, kind, _) in enumerate(actions) if kind in ("check", "call", "bet", "raise")
        ]
        assert set(wagers) <= {at for at, _ in followed}, record["id"]
        for at, pot in followed[-1:]:
            paid = sum(-amount if kind == "uncalled" else amount for _, _, kind, amount in actions[:at])
            assert pot / 100 == pytest.approx(paid), record["id"]


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"actions": [[0, 9, "call"]]}, {"big_blind": 0}, {"hero": 9}]
)
def test_a_damaged_hand_costs_only_itself(damage):
    good = hand(FOLDED_ACES, hero=1)
    bad, fine = api.call("review.hands", {"hands": [{"record": good | damage}, {"record": good}]})["hands"]
    assert "stored hand" in bad["error"]
    assert (bad["summary"]["graded"], fine["summary"]["graded"]) == (0, 1)


def test_an_all_in_before_the_flop_counts_at_its_published_equity():
    record = hand("d dh p1 KhKd, d dh p2 AcAs, p2 cbr 50, p1 cc, d db Kc8h3s, d db 4c, d db 9d", (100, 50))
    # AcAs against KhKd wins 1,388,072 boards, ties 6,538 and loses 317,694.
    equity = (1_388_072 + 6_538 / 2) / 1_712_304
    assert expected_net(record, 1) == pytest.approx(100 * equity - 50)
    assert expected_net(record | {"rake": 5}, 1) == pytest.approx(95 * equity - 50)


def test_side_pots_count_as_brute_force_does():
    hands, board = ["AhKh", "QsQc", "7d7c"], ["Qh", "7h", "2s"]
    dealt = ", ".join(f"d dh p{player} {cards}" for player, cards in enumerate(hands, 1))
    play = "p3 cc, p1 cc, p2 cc, d db Qh7h2s, p1 cbr 79, p2 cc, p3 cc, d db 3c, d db 3d"
    record = hand(f"{dealt}, {play}", (80, 20, 50))
    held = [[cards[:2], cards[2:]] for cards in hands]
    runouts = list(combinations([card for card in CARD_NAMES if card not in "".join(hands + board)], 2))
    nets = [-50.0, -20.0, -50.0]
    for runout in runouts:
        ranks = [evaluate_cards(*own, *board, *runout) for own in held]
        for pot, players in ((60, (0, 1, 2)), (60, (0, 2))):
            winners = [player for player in players if ranks[player] == min(ranks[p] for p in players)]
            for player in winners:
                nets[player] += pot / len(winners) / len(runouts)
    assert [expected_net(record, player) for player in range(3)] == pytest.approx(nets)


def test_three_all_in_before_the_flop_are_sampled_near_the_exact_count():
    play = "p3 cbr 10, p1 cc, p2 cc, d db 2c3d4s, d db 9h, d db 9c"
    record = hand(f"d dh p1 AhKh, d dh p2 QsQc, d dh p3 7d7c, {play}", (10, 10, 10))
    exact = api.call("equity.calculate", {"ranges": ["AhKh", "QsQc", "7d7c"]})["players"]
    for player in range(3):
        assert (expected_net(record, player) + 10) / 30 == pytest.approx(exact[player]["equity"], abs=0.012)


def test_a_hand_is_not_adjusted_after_a_fold_a_river_bet_or_with_cards_unseen():
    assert expected_net(hand(FOLDED_ACES), 5) is None
    shove = hand(SHOVE, (30, 20, 8))
    assert expected_net(shove, 0) is None
    del shove["players"][2]["cards"]
    assert expected_net(shove, 1) is None
    checks = "d db Kc8h3s, p1 cc, p2 cc, d db 4c, p1 cc, p2 cc, d db 9d, p1 cbr 49, p2 cc"
    assert expected_net(hand(f"d dh p1 KhKd, d dh p2 AcAs, p2 cc, p1 cc, {checks}", (50, 50)), 0) is None


@pytest.mark.parametrize("stacks", [(30, 20, 8), (100, 100, 100)])
def test_there_is_no_grade_while_nothing_is_at_stake(stacks):
    record = hand("d dh p1 ????, d dh p2 AhAd, d dh p3 ????, p3 cbr 8, p1 f, p2 f", stacks, 1, "1")
    answer = reviewed(record, payouts=[25, 25, 25])
    assert (answer["summary"]["graded"], answer["summary"]["lost"], answer["summary"]["flags"]) == (0, 0, 0)
    assert "Nothing is at stake" in answer["decisions"][0]["reason"]


def test_equal_prizes_are_graded_while_a_seat_is_at_stake():
    record = hand(SHOVE, (30, 20, 8), hero=1, tournament="1")
    assert reviewed(record, payouts=[25, 25, 25], players_left=4)["summary"]["graded"] == 1


def test_a_hand_that_waits_for_a_solve_tells_the_pot_that_its_hero_played_for():
    before = "d dh p2 AhKd, p3 f, p4 f, p5 cbr 2.5, p6 cc, p1 f, p2 cc"
    record = hand(f"{before}, d db Ks7h3d, p2 cc, p5 cbr 6, p6 cc, p2 f, d db 2c, p5 cbr 50, p6 f", hero=1)
    assert reviewed(record, "preflop")["summary"]["pot"] == 20
