"""The rules of no-limit betting: whose turn it is, what is legal, and the side pots.

Players are numbered clockwise from the button's left, so the button is last, heads-up too. Amounts are whole
numbers in any one unit. Cards play no part.

>>> table = Betting([100, 100, 30], big_blind=2)
>>> table.post_blind(0, 1); table.post_blind(1, 2); table.start(after=1)
>>> table.actor, table.to_call, table.raise_range()
(2, 2, (4, 30))
>>> table.raise_to(30); table.raise_to(60); table.call()
>>> table.pots()
[Pot(amount=90, players=(0, 1, 2)), Pot(amount=60, players=(0, 1))]
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pycore.errors import InputError

PREFLOP, FLOP, TURN, RIVER = range(4)
_NOT_YET = -1


class IllegalAction(InputError):
    """The message continues a sentence that starts with the player's name."""


class Pot(NamedTuple):
    amount: int
    players: tuple[int, ...]  # Those who can win it.


@cache
def _orders(count: int) -> list[list[int]]:
    """Everyone clockwise, starting from each of the players 0 to `count`, which is 0 again."""
    return [[player % count for player in range(first, first + count)] for first in range(count + 1)]


class Betting:
    """One hand in play. Post the forced bets and `start`; whenever `actor` is None, call `next_street`.

    An all-in for less than a full raise does not let those who have acted raise again. With `lenient` it
    does while the street has had no full bet or raise, which is how PokerKit plays.
    """

    def __init__(self, stacks: Sequence[int], big_blind: int, *, lenient: bool = False) -> None:
        count = len(stacks)
        self.big_blind = big_blind
        self.behind = list(stacks)
        self.bets = [0] * count  # On this street.
        self.staked = [0] * count  # In the whole hand, without dead money.
        self.dead = [0] * count
        self.folded = [False] * count
        self.players_left = count
        self.street = PREFLOP
        self.price = 0  # What a player's bet must come to on this street.
        self.actor: int | None = None
        self._clockwise = _orders(count)
        self._aggressor = 0  # Who last set the price.
        self._raise_size = big_blind
        self._is_lenient, self._has_full_raise = lenient, False
        self._acted_at = [_NOT_YET] * count  # The price after each player's last action.

    def post_ante(self, player: int, amount: int) -> None:
        """An ante that everyone pays. A player who is short of it wins only as much from each other."""
        self._take(player, amount)
        self.staked[player] += amount

    def post_dead(self, player: int, amount: int) -> None:
        """A big-blind ante or a dead blind, which goes to the main pot."""
        self._take(player, amount)
        self.dead[player] += amount

    def post_blind(self, player: int, amount: int) -> None:
        self._bet(player, amount)

    def start(self, after: int) -> None:
        """Open the action to the left of the last blind. A short big blind still costs a whole one."""
        self.price = max(self.big_blind, *self.bets)
        self._aggressor = after
        self._pass_turn(after)

    @property
    def pot(self) -> int:
        """Everything put in so far, this street's bets included."""
        return sum(self.staked) + sum(self.dead)

    @property
    def to_call(self) -> int:
        player = self._acting()
        return min(self.price - self.bets[player], self.behind[player])

    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the actor can bet or raise to, or None if a raise is no option."""
        player = self._acting()
        most = self.bets[player] + self.behind[player]
        if min(most, self._deepest_opponent(player)) <= self.price or not self._is_open_to(player):
            return None
        return min(self.price + self._raise_size, most), most

    def fold(self, player: int | None = None) -> None:
        """The actor folds, or another `player` does, as one who leaves the table does out of turn."""
        player = self._acting() if player is None else player
        if self.folded[player] or self.players_left < 2:
            raise IllegalAction("folds with no hand to fold")
        self.folded[player] = True
        self.players_left -= 1
        if self.actor is not None:
            self._pass_turn(player if player == self.actor else self.actor - 1)

    def call(self) -> None:
        """Check or call."""
        player = self._acting()
        if self.price > self.bets[player]:
            self._bet(player, self.to_call)
        self._acted_at[player] = self.price
        self._pass_turn(player)

    def raise_to(self, total: int) -> None:
        """Bet or raise. Less than a full raise must put the actor, or every opponent, all in."""
        player = self._acting()
        extra, size = total - self.bets[player], total - self.price
        if not self._is_open_to(player):
            raise IllegalAction("raises, though the betting was not reopened")
        is_short = size < self._raise_size and extra < self.behind[player]
        if size <= 0 or (is_short and total < self._deepest_opponent(player)):
            raise IllegalAction("bets or raises less than the minimum")
        self._bet(player, extra)
        self._has_full_raise |= size >= self._raise_size
        self._raise_size = max(self._raise_size, size)
        self.price = self._acted_at[player] = total
        self._aggressor = player
        self._pass_turn(player)

    def return_uncalled(self) -> tuple[int, int]:
        """Give back the part of this street's top bet that nobody matched. Returns (player, amount)."""
        second, top = sorted(self.bets)[-2:]
        player = self.bets.index(top)
        if top > second:
            self._bet(player, second - top)
        return player, top - second

    def next_street(self) -> None:
        if self.price:
            self.return_uncalled()
        self.street += 1
        self.bets = [0] * len(self.bets)
        self._acted_at = [_NOT_YET] * len(self.bets)
        self.price, self._raise_size, self._has_full_raise = 0, self.big_blind, False
        self._pass_turn(-1)

    def pots(self) -> list[Pot]:
        """The main pot, then the side pots, once the betting has closed."""
        live = [player for player, folded in enumerate(self.folded) if not folded]
        if len(live) == 1:
            return [Pot(self.pot, (live[0],))]
        levels = sorted({self.staked[player] for player in live})
        pots, counted, dead = [], 0, sum(self.dead)
        for level in levels:
            total = self.pot if level == levels[-1] else dead + sum(min(level, own) for own in self.staked)
            pots.append(Pot(total - counted, tuple(p for p in live if self.staked[p] >= level)))
            counted = total
        return pots

    def _acting(self) -> int:
        if self.actor is None:
            raise IllegalAction("acts after the betting has closed")
        return self.actor

    def _take(self, player: int, amount: int) -> None:
        if amount > self.behind[player]:
            raise IllegalAction("puts in more than the stack holds")
        self.behind[player] -= amount

    def _bet(self, player: int, amount: int) -> None:
        self._take(player, amount)
        self.bets[player] += amount
        self.staked[player] += amount

    def _is_open_to(self, player: int) -> bool:
        """Whoever has acted may raise again only when facing a full raise, in one step or several."""
        acted_at = self._acted_at[player]
        if acted_at == _NOT_YET or (self._is_lenient and not self._has_full_raise):
            return True
        return self.price - acted_at >= self._raise_size

    def _deepest_opponent(self, player: int) -> int:
        """The most that another player could have in on this street."""
        bets, behind = self.bets, self.behind
        return max(
            [bets[p] + behind[p] for p, folded in enumerate(self.folded) if p != player and not folded]
        )

    def _pass_turn(self, after: int) -> None:
        self.actor = None
        if self.players_left < 2:
            return
        for player in self._clockwise[after + 1]:
            if self._acted_at[player] != self.price and self.behind[player] and not self.folded[player]:
                if self.bets[player] < self.bets[self._aggressor] or self._has_decision(player):
                    self.actor = player
                return

    def _has_decision(self, player: int) -> bool:
        """Not if every opponent is all in for no more than the player has bet."""
        own = self.bets[player]
        for other, folded in enumerate(self.folded):
            if not folded and other != player and (self.behind[other] or self.bets[other] > own):
                return True
        return False


def award(pots: Sequence[Pot], strengths: Sequence[int], chip: int = 1) -> list[int]:
    """What each player wins. Odd chips, each worth `chip`, go to the first winners left of the button.

    >>> award([Pot(91, (0, 1, 2)), Pot(60, (0, 1))], strengths=[5, 7, 7])
    [0, 106, 45]
    """
    won = [0] * len(strengths)
    for amount, players in pots:
        best = max(strengths[player] for player in players)
        winners = [player for player in players if strengths[player] == best]
        share, odd = divmod(amount // chip, len(winners))
        for place, player in enumerate(winners):
            won[player] += (share + (place < odd)) * chip
        won[winners[0]] += amount % chip
    return won
