"""Small flops."""

import numpy as np

from pycore.cards.deck import parse_cards
from pycore.cards.ranges import parse_range
from pycore.payoffs.bounties import Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import Stakes

OOP, IP = "JJ-77,AQs-ATs,KQs,T9s,87s:0.5,AQo", "TT+,AJs+,A5s:0.4,KQs,76s,AKo"
# For the usual pot of 10 and stack of 40.
STAKES = {
    "chips": None,
    "raked": Stakes(Payoff(rake=Rake(0.1, cap=4)), 10, (40, 40)),
    "icm": Stakes(Payoff(Prizes((50, 30, 20))), 10, (40, 70, 30, 45, 50)),
    "knockout": Stakes(Payoff(Prizes((50, 30)), Bounties((20, 5, 5))), 10, (40, 70, 30)),
}


def flop(board="Qh7h2c", oop=OOP, ip=IP, menu=None, **more):
    ranges = np.stack([parse_range(oop), parse_range(ip)])
    return Spot(parse_cards(board), ranges, menu or flop_menu(10, 40, 1), **more)
