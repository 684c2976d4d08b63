"""Gives the reports their hands, as the page does."""

import base64
import io
from itertools import count

from pycore import api
from pycore.hands.stats.tables import LAYOUTS

BLOCK = 250
_numbers = count()


def sending(blocks):
    sent, rows = [], b""
    for block in blocks:
        for name, table in block["tables"].items():
            rows += (own := base64.b64decode(table["rows"]))
            sent.append({"stamp": block["stamp"], "name": name, "size": len(own), "words": table["words"]})
    return {"sent": sent, "files": [{"name": "tables", "content": io.BytesIO(rows)}]}


def hold(hands, tables=tuple(LAYOUTS), block=BLOCK):
    """Returns the blocks."""
    blocks = [
        {"stamp": str(next(_numbers))}
        | api.call("reports.tables", {"hands": hands[start : start + block], "tables": tables})
        for start in range(0, len(hands), block)
    ]
    request = {"stamps": [own["stamp"] for own in blocks], "tables": tables, **sending(blocks)}
    assert api.call("reports.hold", request) == {"missing": [], "tables": []}
    return blocks


def invented(won=0, bb=2, **row):
    """A stored hand with no more than the quick tables read. `won` is in big blinds."""
    players = [{"stack": 100 * bb, "result": won * bb}, {"stack": 100 * bb}]
    record = {"hero": 0, "big_blind": bb, "players": players, "rake": 0, "forfeited": 0, "cap": 0}
    usual = {
        "time": "",
        "site": "Home",
        "stake": "$1/$2",
        "tournament": False,
        "currency": "USD",
        "event": "",
    }
    usual |= {"cards": "AsKs", "position": "BB", "showdown": False}
    return {"key": f"{next(_numbers):024}", "record": record, "row": usual | row}
