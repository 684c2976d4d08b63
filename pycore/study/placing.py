"""Finds a played decision in a game that the study screen can show."""

from itertools import takewhile

from pycore.cards.deck import CARD_NAMES
from pycore.errors import InputError
from pycore.preflop.game import MOST_SEATS, ChartGame, ChartSpot
from pycore.strategy import constants as c
from pycore.strategy.follower import Follower
from pycore.strategy.point import DecisionPoint
from pycore.strategy.postflop.rounds import chips
from pycore.strategy.preflop.placing import NO_SLACK, place
from pycore.strategy.preflop.reading import near_reading
from pycore.strategy.preflop.seating import folded_first, own_table, seated_at
from pycore.strategy.recording import read_move
from pycore.strategy.setup import Setup
from pycore.study.walk import word_of
from pycore.table.actions import Action
from pycore.trainer.games import hand_at

_UNPLAYABLE = "The study screen cannot follow that hand: one of its raises is smaller than the rules allow."


def game_of(follower: Follower) -> ChartGame:
    """The shipped game that answered before the flop, or else the table itself."""
    before = [step for step in follower.steps if not step.point.board]
    point, move = before[-1] if follower.board else (follower.point, None)
    if near := near_reading(point, move):
        return near.spot.game
    setup = follower.setup
    if oddity := _oddity(setup):
        raise InputError(f"The study screen has no table like that hand's, where {oddity}.", "decision")
    too_many = max(len(setup.order) - MOST_SEATS, 0)
    game = own_table(setup, folded_first(point)[:too_many]).game
    if game.players > MOST_SEATS:
        raise InputError(f"The study screen has {MOST_SEATS} seats, and that hand needs more.", "decision")
    return game


def _oddity(setup: Setup) -> str:
    """What the screen lacks: it has two blinds, antes, and straddles from the big blind's left."""
    table, order = setup.table, setup.order
    if len(order) > 2 and order[-2] == table.button:
        return "nobody posted the small blind"
    may_straddle = order[: (order.index(table.last_blind % len(order)) + 1) % len(order)]
    in_turn = {*takewhile(table.blinds.__getitem__, may_straddle), *order[-2:]}
    for player in order:
        seat = setup.seats[player]
        if table.blinds[player] and player not in in_turn:
            return f"{seat} posted a blind out of turn"
        if table.dead[player] and player != order[-1]:
            return f"{seat} posted dead chips"
        if table.antes[player] < min(max(table.antes), table.stacks[player]):
            return f"{seat} paid less than the ante"
    return ""


def spot_in(game: ChartGame, follower: Follower) -> ChartSpot:
    """The decision or, for one after the flop, the end of the betting before it."""
    before = [step for step in follower.steps if not step.point.board]
    seating, player = seated_at(game, follower.setup), None if follower.board else follower.point.player
    for slack in (-c.SAME_SIZE, c.SAME_SIZE), NO_SLACK:
        if spot := place(seating, before, slack, player):
            return spot
    raise InputError(_UNPLAYABLE, "decision")


def words_after(end: ChartSpot, follower: Follower, ahead: str) -> tuple[list[str], list[str]]:
    """The line from the flop to the decision, and to the end of its street with the stored moves `ahead`.

    Each size keeps its share of the pot.
    """
    played = [step for step in follower.steps if step.point.board]
    moves: list[tuple[DecisionPoint, Action | None]] = list(played)
    for move in map(read_move, ahead.split()[len(played) :]):
        if follower.state.actor is None:
            break
        moves.append((follower.point, move))
        follower = follower.after(move)
    if len(moves) == len(played):
        moves.append((follower.point, None))
    model, words, line = hand_at(end).follower.next_street(follower.board), list[str](), None
    for index, (real, made) in enumerate(moves):
        if len(real.board) > len(model.board):
            words.append(CARD_NAMES[real.board[-1]])
            model = model.next_street(real.board)
        if index == len(played):
            line = words.copy()
        if made is None or model.state.actor is None:
            break
        move = _scaled(made, real, model.point)
        words.append(word_of(model.point, move))
        model = model.after(move)
    return words if line is None else line, words


def _scaled(move: Action, real: DecisionPoint, model: DecisionPoint) -> Action:
    if not move.to:
        return move
    unit = model.setup.big_blind
    to = chips(move.to * model.pot / real.pot / unit) * unit
    return model.wager(model.most if real.is_all_in(move) else to)
