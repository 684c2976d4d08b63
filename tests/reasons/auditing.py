"""Holds many verdicts' reasons to the oracle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pycore.reasons.choosing import claims_for
from pycore.reasons.wording import why
from tests.reasons.decisions import Verdict
from tests.reasons.oracle import Oracle


@dataclass
class Audit:
    said: list[str] = field(default_factory=list)  # Each verdict's reason.
    kinds: Counter[str] = field(default_factory=Counter)  # Of claims.
    false: list[str] = field(default_factory=list)
    contrary: list[str] = field(default_factory=list)  # Claims that argue against their verdict.


def audit(verdicts: Iterable[Verdict]) -> Audit:
    found = Audit()
    for verdict in verdicts:
        record, oracle = verdict.record, Oracle(verdict)
        found.said.append(why(verdict.evidence, record["chosen"]))
        where = f"{record['hand']} on {record['board']}, {record['chosen']} of {record['options']}"
        for claim in claims_for(verdict.evidence, record["chosen"]):
            found.kinds[type(claim).__name__] += 1
            for checks, failures in (oracle.figures, found.false), (oracle.sides, found.contrary):
                if failed := [what for what, holds in checks(claim) if not holds]:
                    failures.append(f"{claim}: {'; '.join(failed)}. {where}")
    return found
