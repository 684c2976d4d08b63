"""The lesson that a decision links to."""

import pytest

from pycore.grading import topics


@pytest.mark.parametrize("situation", [topics.CHECKED_TO, topics.FACING_BET])
@pytest.mark.parametrize(("strength", "lesson"), [(0.7, "thin-value"), (0.99, "bet-sizing")])
def test_missed_value_is_thin_only_with_a_hand_that_can_be_beaten(situation, strength, lesson):
    record = {"street": "river", "situation": situation, "mistake": topics.PASSIVE, "chosen": "check"}
    assert topics.concepts_of(record | {"strength": strength})[0] == lesson
