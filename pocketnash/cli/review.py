"""The grades of `pocketnash hands --grade`."""

from rich import box
from rich.table import Table

from pocketnash.cli.common import call_with_bar, console
from pycore import api
from pycore.api.request import Json
from pycore.grading.constants import SOURCES
from pycore.hands.rakes import stake_key


def graded(read: Json, prizes: Json, progressive: bool, rake: Json | None = None) -> Json:
    """Gives each record its `review`, and returns the figures over all of them."""
    request = {"hands": with_payoffs(read, prizes, progressive, rake)}
    reviews = call_with_bar("Grading", "review.hands", request)["hands"]
    for record, review in zip(read["hands"], reviews, strict=True):
        record["review"] = review
    return api.call("review.totals", {"hands": reviews})


def with_payoffs(read: Json, prizes: Json, progressive: bool, rake: Json | None = None) -> list[Json]:
    """The hands as `review.hands` takes them.

    Without payouts in `prizes`, a hand has those of its tournament's summary. Without `rake`, a cash
    hand has the one that the hands of its room and stake show.
    """
    records = read["hands"]
    joined = api.call("hands.join", {"tournaments": read["tournaments"], "hands": records})
    stated = {entry.pop("key"): entry for entry in joined["prizes"]}
    given = rake and api.call("review.rake", rake)
    seen = api.call("review.rakes", {"hands": records})["rakes"]
    hands = []
    for record in records:
        hand = {"record": record, "kind": joined["kinds"].get(record["key"], "")}
        if record["tournament"] is None:
            if known := given or seen.get(stake_key(record)):
                hand |= {"rake": known["rake"], "rake_cap": known["rake_cap"]}
        elif prizes["payouts"]:
            hand |= {**prizes, "bounties": "progressive" if progressive else "fixed"}
            api.call("hands.payouts", hand)  # A review would only note bad input, hand by hand.
        else:
            hand |= stated.get(record["key"], {})
        hands.append(hand)
    return hands


def print_grades(totals: Json) -> None:
    count, graded_count = totals["decisions"], totals["graded"]
    if not count:
        console.print("There is nothing to grade: no player who made a decision has known cards.")
        return
    console.print(
        f"{graded_count:,} of {count:,} decisions graded ({graded_count / count:.1%})", style="bold"
    )
    streets = _table("Street", "Decisions", "Graded", "Mean loss, % of pot", "EV lost, bb")
    for row in totals["streets"]:
        mean = "-" if row["mean_loss_pct"] is None else f"{row['mean_loss_pct']:.2f}"
        counts = (f"{row[key]:,}" for key in ("decisions", "graded"))
        streets.add_row(row["street"].capitalize(), *counts, mean, f"{row['ev_lost']:,.2f}")
    console.print(streets)
    if totals["sources"]:
        console.print("By " + ", ".join(f"{SOURCES[name]} {n:,}" for name, n in totals["sources"].items()))
    if totals["ungraded"]:
        reasons = _table("No grade", "Decisions")
        for entry in totals["ungraded"]:
            reasons.add_row(entry["reason"], f"{entry['count']:,}")
        console.print(reasons)
    if totals["costliest"]:
        worst = _table("Costliest decisions", "bb lost")
        for entry in totals["costliest"]:
            worst.add_row(f"Hand {entry['hand'] + 1}: {entry['text']}", f"{entry['ev_lost']:,.2f}")
        console.print(worst)


def _table(first: str, *numbers: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False)
    for head in numbers:
        table.add_column(head, justify="right")
    return table
