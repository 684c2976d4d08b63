"""Reading a hand after the flop from the study screen's link."""

from itertools import product
from typing import NamedTuple

from pycore.api.preflop.charts import PreflopFields
from pycore.api.preflop.fields import read_asked
from pycore.api.request import Request
from pycore.api.solver.form import SizeFields, read_locks, size_key
from pycore.cards.deck import CARD_NAMES, parse_cards
from pycore.cards.flop_text import parse_flop
from pycore.cards.ranges import parse_range
from pycore.errors import InputError, blame
from pycore.postflop.sizes import parse_sizes
from pycore.postflop.tree import PLAYER_NAMES, Sizes
from pycore.postflop.views import Board
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import follow
from pycore.steps import Steps
from pycore.study.edits import Edits, StreetLock, Words
from pycore.study.walk import Walk, on_flop
from pycore.table.streets import BOARD_SIZES, FLOP, POSTFLOP, STREET_NAMES

MOST_SIZES = {"bets": 4, "raises": 2}
_MOST_WORDS = 100


class StudiedFields(PreflopFields, SizeFields, total=False):
    """Blank sizes are the usual ones."""

    flop: str
    post: str  # The line from the flop on, as `pycore.study.walk` reads it.
    ahead: str  # A line whose sizes the trees keep while `post` is on the way along it.
    locks: str  # After the flop, as JSON that `study.lock` wrote.


class Studied(NamedTuple):
    end: ChartSpot  # Of the betting before the flop.
    flop: Walk
    here: Walk


def read_hand(request: Request[StudiedFields]) -> Steps[Studied]:
    asked, flop = read_asked(request), _read_flop(request)
    edits = Edits(_read_sizes(request, "bets"), _read_sizes(request, "raises"), _read_locks(request))
    words, ahead = _words(request, "post"), _words(request, "ahead")
    game = yield from asked.fixing()
    with blame("line"):
        end = check_heads_up(follow(game, request.text("line", "")))
    start = yield from on_flop(end, flop, edits, ahead if ahead[: len(words)] == words else words)
    return Studied(end, start, (yield from start.along(words)))


def check_heads_up(end: ChartSpot) -> ChartSpot:
    if not end.is_over or len(end.live) < 2 or end.stack_to_pot <= 0:
        raise InputError("That line does not end on a flop with chips left to bet.")
    if len(end.live) > 2:
        raise InputError(f"{len(end.live)} players see that flop, and only heads-up pots are solved.")
    return end


def _read_flop(request: Request[StudiedFields]) -> Board:
    with blame("flop", "Flop"):
        cards = tuple(parse_flop(request.text("flop", "")))
        if len(cards) != BOARD_SIZES[FLOP]:
            raise InputError(f"give three cards, not {len(cards)}. The turn is picked after the betting.")
        return cards


def _words(request: Request[StudiedFields], key: str) -> Words:
    return tuple(request.text(key, "").replace(",", " ").split()[:_MOST_WORDS])


def _read_sizes(request: Request[StudiedFields], kind: str) -> Sizes:
    found = {}
    for street, player in product(POSTFLOP, (0, 1)):
        if request.has(key := size_key(street, player, kind)):
            with blame(key, f"{PLAYER_NAMES[player].upper()} {STREET_NAMES[street]} {kind}"):
                found[street, player] = sizes = parse_sizes(request.text(key), raising=kind == "raises")
                if len(sizes) > MOST_SIZES[kind]:
                    raise InputError(f"the limit here is {MOST_SIZES[kind]} sizes. The solver takes more.")
    return found


def _read_locks(request: Request[StudiedFields]) -> tuple[StreetLock, ...]:
    def read(lock: Request[object]) -> StreetLock:
        line, play = _split(lock, "line"), Request(lock.get("strategy"))
        start = max((index + 1 for index, word in enumerate(line) if word in CARD_NAMES), default=0)
        shares = {action: parse_range(play.text(action)) for action in play.fields if play.has(action)}
        return StreetLock(line[:start], tuple(parse_cards(lock.text("board"))), _split(lock, "path"), shares)

    locks = read_locks(request)
    try:
        return tuple(read(Request(lock)) for lock in locks)
    except InputError as error:
        raise InputError(f"A lock in this link cannot be read. {error}", "locks") from None


def _split(lock: Request[object], key: str) -> Words:
    return tuple(lock.text(key, "").split())
