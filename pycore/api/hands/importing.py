"""Importing hand histories, and exporting them as PHH."""

import base64
import io
from collections.abc import Generator, Iterator
from typing import IO, TypedDict, cast

from pycore.api.request import NoFields, Number, Progress, Request
from pycore.cards.combos import COMBO_NAMES
from pycore.cards.ranges import read_range
from pycore.errors import InputError, blame, quoted
from pycore.hands import samples
from pycore.hands.files import Content
from pycore.hands.importing import read_files
from pycore.hands.model import Hand, with_hero
from pycore.hands.phh_writer import write_phh
from pycore.hands.record import ImportedHand, from_json, to_json
from pycore.hands.row import HandRow, row
from pycore.hands.skipping import Skipped
from pycore.hands.tournaments import Summary, Tournament, hands_by_tournament, joined, keep_further

_HANDS_A_STEP = 200
_NEARLY_DONE = 0.99


class HistoryFile(TypedDict, total=False):
    name: str
    content: object  # Base64, bytes or a stream.


class ImportFields(TypedDict, total=False):
    text: str
    files: list[HistoryFile]


class ReadHandsFields(ImportFields, total=False):
    known: list[str]  # The keys of hands that count as duplicates.
    hero: str  # For the hands that name none.


class SkippedHand(TypedDict):
    kind: str
    reason: str
    file: str
    line: int


class ImportCounts(TypedDict):
    read: int
    duplicates: int
    skipped: int


class ImportProgress(Progress):
    counts: ImportCounts


class HandsRead(ImportProgress):
    hands: list[ImportedHand]
    tournaments: list[Tournament]
    skipped: list[SkippedHand]


class HandToStore(TypedDict):
    key: str
    record: ImportedHand
    row: HandRow


class HandsToStore(TypedDict):
    hands: list[HandToStore]


class ImportBatch(HandsToStore, Progress):
    tournaments: list[Tournament]
    skipped: list[SkippedHand]


class SampleHands(TypedDict):
    text: str
    site: str


class RecordsFields(TypedDict, total=False):
    hands: list[ImportedHand]


class HeroFields(RecordsFields, total=False):
    name: str


class PhhFields(RecordsFields, total=False):
    first: Number  # The number of the first table.


class PhhFile(TypedDict):
    text: str


class HoldingFields(TypedDict, total=False):
    cards: str


class Holdings(TypedDict):
    combos: list[str]


def read(request: Request[ReadHandsFields]) -> Generator[ImportProgress, None, HandsRead]:
    """A hand whose key is known, or came earlier, only adds to the duplicates."""
    sources = _sources(request)
    seen = {str(key) for key in request.items("known", [])}
    hands: list[ImportedHand] = []
    skipped: list[SkippedHand] = []
    tournaments: dict[str, Tournament] = {}
    duplicates, hero = 0, request.text("hero", "")

    def counts() -> ImportCounts:
        return {"read": len(hands), "duplicates": duplicates, "skipped": len(skipped)}

    with blame("files"):
        for number, (found, progress) in enumerate(read_files(sources), start=1):
            if isinstance(found, Skipped):
                skipped.append(_skipped(found))
            elif isinstance(found, Summary):
                keep_further(tournaments, found.record())
            elif (record := to_json(_seated(found, hero)))["key"] in seen:
                duplicates += 1
            else:
                seen.add(record["key"])
                hands.append(record)
            if number % _HANDS_A_STEP == 0:
                yield {"progress": min(progress, _NEARLY_DONE), "counts": counts()}
    played = hands_by_tournament(hands) if tournaments else {}
    results = [joined(tournament, played.get(key, [])) for key, tournament in tournaments.items()]
    return {"progress": 1, "counts": counts(), "hands": hands, "tournaments": results, "skipped": skipped}


def stream(request: Request[ImportFields]) -> Iterator[ImportBatch]:
    """As `read`, in flat memory: each step has only what is new. Whoever stores hands finds duplicates."""
    sources = _sources(request)
    batch: ImportBatch = {"hands": [], "tournaments": [], "skipped": [], "progress": 1}
    with blame("files"):
        for number, (found, progress) in enumerate(read_files(sources), start=1):
            if isinstance(found, Skipped):
                batch["skipped"].append(_skipped(found))
            elif isinstance(found, Summary):
                batch["tournaments"].append(found.record())
            else:
                batch["hands"].append(_to_store(found, is_anonymous=found.hero is None))
            if number % _HANDS_A_STEP == 0:
                yield {**batch, "progress": min(progress, _NEARLY_DONE)}
                batch = {"hands": [], "tournaments": [], "skipped": [], "progress": 1}
    yield batch


def sample(_request: Request[NoFields]) -> SampleHands:
    return {"text": samples.text(), "site": samples.SITE}


def seat_hero(request: Request[HeroFields]) -> HandsToStore:
    """For histories that name no hero. A hand without a player of that name has none again."""
    name = request.get("name")
    return {"hands": [_to_store(with_hero(hand, name), is_anonymous=True) for hand in _hands(request)]}


def combos(request: Request[HoldingFields]) -> Holdings:
    """Those of a range, spelled as in a row."""
    with blame("cards", "Cards"):
        weights = read_range(request.text("cards", "")).weights
    return {"combos": [name for name, weight in zip(COMBO_NAMES, weights.tolist(), strict=True) if weight]}


def phh(request: Request[PhhFields]) -> PhhFile:
    return {"text": write_phh(_hands(request), request.integer("first", 1))}


def _hands(request: Request[RecordsFields]) -> list[Hand]:
    with blame("hands"):
        return [from_json(Request(record).fields) for record in request.items("hands")]


def _seated(hand: Hand, hero: str) -> Hand:
    return with_hero(hand, hero) if hero and hand.hero is None else hand


def _skipped(found: Skipped) -> SkippedHand:
    return {"kind": found.kind, "reason": found.reason, "file": found.file, "line": found.line}


def _to_store(hand: Hand, *, is_anonymous: bool) -> HandToStore:
    record = to_json(hand)
    facts = row(hand, record["key"])
    if is_anonymous:
        facts["names"] = [player.name for player in hand.players]
        facts["chosen"] = "" if hand.hero is None else hand.players[hand.hero].name
    return {"key": record["key"], "record": record, "row": facts}


def _sources(request: Request[ImportFields]) -> list[tuple[str, Content]]:
    sources = [_file(item) for item in request.items("files", [])]
    if request.has("text"):
        sources.append(("", request.text("text")))
    if not sources:
        raise InputError("Paste a hand history, or choose files.", "text")
    return sources


def _file(item: object) -> tuple[str, Content]:
    with blame("files"):
        file = Request(item)
        name, content = file.text("name", ""), file.fields.get("content")
        if isinstance(content, bytes | io.IOBase):
            return name, cast("bytes | IO[bytes]", content)
        try:
            return name, base64.b64decode(file.text("content", ""), validate=True)
        except ValueError:
            raise InputError(f"The content of {quoted(name)} is not base64.") from None
