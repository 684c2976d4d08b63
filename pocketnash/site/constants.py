"""The core's constants that browser code needs before Python has started, mostly to read stored hands."""

import json

from pycore.grading.constants import ENOUGH_DECISIONS, FIRST_MISTAKE, SETTINGS
from pycore.hands import results, samples, summary
from pycore.hands.stats import selection, tables
from pycore.preflop.charts.games import SHIPPED
from pycore.table.streets import STREET_NAMES
from pycore.trainer.setups import HANDS_IN_A_SEAT

PATH = "src/core/constants.ts"  # Under site_src.
_CONSTANTS = {
    "CASH_GAMES": [key for key, shipped in SHIPPED.items() if shipped.family == "cash"],
    "DEPTHS": {key: band.label for key, band in selection.DEPTHS.items()},
    "ENOUGH_DECISIONS": ENOUGH_DECISIONS,
    "FIRST_MISTAKE": FIRST_MISTAKE,
    "HANDS_IN_A_SEAT": HANDS_IN_A_SEAT,
    "PLAIN_CHIPS": results.PLAIN_CHIPS,
    "QUICK_TABLES": tables.QUICK,
    "SAMPLE_SITE": samples.SITE,
    "STREET_NAMES": STREET_NAMES,
    "SUMMARY_RULES": summary.RULES,
    "SUMMARY_SETTINGS": SETTINGS,
    "TABLE_SIZES": {key: band.label for key, band in selection.TABLE_SIZES.items()},
    "TABLES": tuple(tables.LAYOUTS),
    "TABLES_VERSION": f"{tables.VERSION}{summary.RULES:03}",
}


def constants() -> str:
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in _CONSTANTS.items()]
    return "".join(["// Generated from pocketnash/site/constants.py.\n", *lines])
