"""The trainer's menu: each drill's settings, and which of their combinations cannot be dealt."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import product
from typing import NotRequired, TypedDict

from pycore.api.request import NoFields, Request
from pycore.api.tournament.fields import read_payouts
from pycore.api.trainer.drills import ANTES, POSITIONS, STREETS, read_postflop, read_preflop
from pycore.api.trainer.fields import DrillFields
from pycore.grading import topics
from pycore.preflop.charts.games import SHIPPED, SIX_MAX_KEYS
from pycore.preflop.game import MOST_SEATS
from pycore.steps import finish
from pycore.strategy.postflop.pots import library
from pycore.table.seats import SIX_MAX, seat_names
from pycore.trainer.difficulty import LEVELS
from pycore.trainer.flops import TEXTURES
from pycore.trainer.games import OPPONENTS
from pycore.trainer.pots import POT_KINDS, pot_kind
from pycore.trainer.setups import PUSH_FOLD_SITUATIONS, fewest_players

PAYOUTS = {
    "65,35": "Two paid",
    "50,30,20": "Three paid",
    "40,30,20,10": "Four paid",
    "1-4: 25": "Satellite, 4 seats",
}
FLOPS = {"solved": "Solved flops only", "any": "Any flop"}
_DEPTHS = {key: str(depth) for depth, key in SIX_MAX_KEYS.items()}


class DrillSetting(TypedDict):
    key: str
    label: str
    choices: list[tuple[str, str]]  # Each a value and its label. The first is the default.
    wide: bool
    is_game: NotRequired[bool]  # Then the player's own game comes before that default.
    given: NotRequired[list[str]]  # The earlier settings that it depends on.
    barred: NotRequired[dict[str, list[int]]]  # The indexes of choices, by those values joined with "|".


class MenuDrill(TypedDict):
    name: str
    title: str
    text: str
    settings: list[DrillSetting]


class Difficulty(TypedDict):
    name: str
    label: str
    text: str


class TrainerMenu(TypedDict):
    drills: list[MenuDrill]
    levels: list[Difficulty]
    depths: dict[str, str]  # The six-max games go by these, as in a link, and the others by their keys.


def menu(_request: Request[NoFields]) -> TrainerMenu:
    spots = {name: f"{spot.depth} bb: {spot.title}" for name, spot in library.spots.items()}
    spots |= {kind: f"{name.capitalize()}s" for kind, name in POT_KINDS.items()}
    games, seats = _games(), _named(seat_names(MOST_SEATS))
    six_max = {"100": games["100"], "any": "Six seats, any depth"}
    full = [_game_setting(games), _setting("seat", "Seat", seats, "Any", wide=True), _opponents()]
    preflop = [
        _game_setting(six_max | games),
        _setting("seat", "Seat", seats, "Any", wide=True),
        _setting("situation", "Situation", _named(topics.PREFLOP_SITUATIONS), "Any", wide=True),
        _opponents(),
    ]
    postflop = [
        _game_setting({"": "Six seats, the flop library's spots"} | games),
        _setting("spot", "Spot", spots, "Any", wide=True),
        _setting("street", "Start", {street: f"From the {street}" for street in STREETS}),
        _setting("seat", "Seat", POSITIONS, "Either"),
        _setting("texture", "Flop", TEXTURES, "Any", wide=True),
        _setting("situation", "Situation", _named(topics.POSTFLOP_SITUATIONS), "Any", wide=True),
        _setting("flops", "Deal", FLOPS, "Solved flops, and others for variety", wide=True),
    ]
    stacks = {str(stack): f"{stack} bb" for stack in (10, 5, 8, 12, 15, 20)}
    push_fold = [
        _setting("players", "Table", {str(count): f"{count} players" for count in (6, 2, 3, 4, 5, 8, 9)}),
        _setting("stack", "Stacks", stacks | {"mixed": "Mixed stacks"}),
        _setting("antes", "Ante", {"bb": ANTES["bb"]}, "None", wide=True),
        _setting("payouts", "Payouts", PAYOUTS, "None: chip EV", wide=True),
        _setting("situation", "Situation", _named(PUSH_FOLD_SITUATIONS), "Any", wide=True),
    ]
    _narrow(preflop, "seat", ["stack"], _seats_for)
    _narrow(preflop, "situation", ["stack", "seat"], lambda fields: finish(read_preflop(fields)).situations())
    _narrow(preflop, "opponents", ["stack"], lambda fields: () if fields.get("stack") == "any" else OPPONENTS)
    _narrow(full, "seat", ["stack"], _seats_for)
    _narrow(postflop, "spot", ["stack"], _spots_for)
    _narrow(
        postflop, "situation", ["spot", "street", "seat"], lambda at: finish(read_postflop(at)).situations()
    )
    _narrow(postflop, "flops", ["stack"], lambda fields: () if fields.has("stack") else FLOPS)
    _narrow(push_fold, "payouts", ["players"], _payouts_for)
    return {
        "drills": [
            _drill("full", "Full hands", "Any game, from the blinds to the river", full),
            _drill("preflop", "Preflop", "Cash, tournaments and Spins, from the open to the all-in", preflop),
            _drill("postflop", "Postflop", "Heads-up pots, from any street", postflop),
            _drill("pushfold", "Push/fold", "Short stacks, for chips or for prizes", push_fold),
        ],
        "levels": [{"name": name, "label": label, "text": text} for name, (label, text) in LEVELS.items()],
        "depths": _DEPTHS,
    }


def _drill(name: str, title: str, text: str, settings: list[DrillSetting]) -> MenuDrill:
    return {"name": name, "title": title, "text": text, "settings": settings}


def _setting(
    key: str, label: str, choices: Mapping[str, str], blank: str = "", wide: bool = False
) -> DrillSetting:
    """`blank` names a first choice, which leaves the field empty."""
    listed = {"": blank, **choices} if blank else choices
    return {"key": key, "label": label, "choices": list(listed.items()), "wide": wide}


def _named(keys: Iterable[str]) -> dict[str, str]:
    return {key: key[0].upper() + key[1:] for key in keys}


def _narrow(
    settings: list[DrillSetting],
    key: str,
    given: list[str],
    dealt: Callable[[Request[DrillFields]], Collection[str]],
) -> None:
    """Bars the choices of `key` that the `given` settings rule out. The blank one always stays."""
    by_key = {setting["key"]: setting for setting in settings}
    choices, barred = by_key[key]["choices"], {}
    for values in product(*([value for value, _ in by_key[other]["choices"]] for other in given)):
        fields = dict(zip(given, values, strict=True))
        if any(_is_barred(by_key[other], fields) for other in given):
            continue
        offered = ("", *dealt(Request(fields)))
        barred["|".join(values)] = [index for index, (value, _) in enumerate(choices) if value not in offered]
    by_key[key]["given"], by_key[key]["barred"] = given, barred


def _is_barred(setting: DrillSetting, fields: Mapping[str, str]) -> bool:
    """Not if that depends on a setting which the fields leave open."""
    values = "|".join(fields.get(key, "?") for key in setting.get("given", ()))
    barred = setting.get("barred", {}).get(values, [])
    return any(setting["choices"][index][0] == fields[setting["key"]] for index in barred)


def _game_setting(games: Mapping[str, str]) -> DrillSetting:
    return {**_setting("stack", "Game", games, wide=True), "is_game": True}


def _opponents() -> DrillSetting:
    names = {style: name.capitalize() for style, name in OPPONENTS.items()}
    return _setting("opponents", "Opponents", names, "Sound players", wide=True)


def _games() -> dict[str, str]:
    games = {_DEPTHS.get(key, key): shipped.title for key, shipped in SHIPPED.items()}
    return {"100": games["100"], **games}


def _spots_for(request: Request[DrillFields]) -> Collection[str]:
    if not request.has("stack"):
        return library.spots
    return {pot_kind(pot.end) for pot in finish(read_postflop(request)).pots}


def _seats_for(request: Request[DrillFields]) -> Collection[str]:
    shipped = SHIPPED.get(request.text("stack"))
    return shipped.game.seats if shipped else SIX_MAX


def _payouts_for(request: Request[DrillFields]) -> list[str]:
    prizes = {text: read_payouts(Request({"payouts": text})).values for text in PAYOUTS}
    return [text for text in PAYOUTS if request.integer("players") >= fewest_players(prizes[text])]
