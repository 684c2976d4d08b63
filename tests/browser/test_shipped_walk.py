"""A page walks the shipped games without Python, and says exactly what Python would."""

import json

import pytest
from playwright.sync_api import expect

from pycore import api
from pycore.api.preflop.walk import COMMON_CHANCE
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import load_solution

_ANSWERS = """async (requests) => {
    const answers = [];
    for (const request of requests)
        answers.push(await pocketnash.call("preflop.explore", request).catch(() => "left to Python"));
    return JSON.stringify(answers);
}"""


@pytest.fixture
def without_python(visitor):
    tab = visitor()
    tab.page.add_init_script("delete window.Worker")
    return tab


def answers(tab, requests):
    return json.loads(tab.open("manual/").evaluate(_ANSWERS, requests))


def common_lines(key):
    stored = load_solution(key).whole.answers
    common = {line for line in stored if stored[line].chance >= COMMON_CHANCE}
    return [",".join(line) for line in stored if all(line[:end] in common for end in range(len(line) + 1))]


def test_every_game_is_answered_as_python_answers_it(without_python):
    """The longest common line rests on the figures of every turn before it."""
    requests = [{"game": "cash-6-100", "line": line} for line in common_lines("cash-6-100")[::4]]
    for key in SHIPPED:
        longest = max(common_lines(key), key=lambda line: line.count(","))
        requests += [{"game": key}, {"game": key, "line": longest}]
    for request, answer in zip(requests, answers(without_python, requests), strict=True):
        assert answer == json.loads(json.dumps(api.call("preflop.explore", request))), request


def test_anything_else_is_left_to_python(without_python):
    changes = [
        {"simple": "1"},
        {"rake": 0},
        {"lock": "=fold 100"},
        {"line": "raise:7"},
        {"line": "fold,fold,fold,raise,fold,call"},
        {"game": "constructor"},
    ]
    requests = [{"game": "cash-6-100"} | change for change in changes]
    assert answers(without_python, requests) == ["left to Python"] * len(changes)


def test_a_link_to_a_chart_is_drawn_while_python_is_still_starting(visitor):
    tab = visitor()
    tab.page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    page = tab.open("tools/preflop/#game=mtt-9-30&line=raise,fold")
    expect(page.locator(".pn-tool > [data-phase=done][data-answer=current]")).to_contain_text(
        "facing an open"
    )
