"""Pots that began with three players, graded in the browser. Oracle: the core run natively."""

import pytest

from tests.api.hands.test_review import hand, reviewed

TO_THE_TURN = (
    "d dh p2 KdJc, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 cc, p2 cc, d db Ks8h3d, p1 cc, p2 cc, p6 cc, d db 2c"
)


@pytest.mark.parametrize(
    "ending",
    [
        "p1 cc, p2 cc, p6 cbr 5, p1 f, p2 f",
        "p1 cc, p2 cc, p6 cbr 97.5, p1 cc, p2 f, d db 9d, p1 sm 8c8d, p6 sm AsAc",
    ],
    ids=["heads-up in mid-street", "a last call"],
)
def test_a_range_estimate_is_the_native_one(app, ending):
    record = hand(f"{TO_THE_TURN}, {ending}", hero=1)
    native = reviewed(record)["decisions"][-1]
    own = app.call("review.hands", {"hands": [{"record": record}]})["hands"][0]["decisions"][-1]
    assert own["source"] == "estimate"
    assert own["options"][1]["ev"] == pytest.approx(native["options"][1]["ev"], abs=0.01 * own["pot"])
