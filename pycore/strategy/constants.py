"""What the sources go by, and how far each may stand in for a real table. The pages print them from here."""

# A source has not answered for a hand if it plays an option this often, and charges it more than this.
UNANSWERED_FREQUENCY = 0.10
UNANSWERED_LOSS = 0.02

# Rules of thumb. Each pair is a ramp: a frequency climbs from nothing at one figure to its most at the other.
# The edge is 0 for a hand with an equal share of the pot, and 1 for a hand that cannot lose.
THUMB_CONTINUE = (-0.05, 0.10)  # strength less the price
THUMB_RAISE = (0.30, 0.80)  # edge
THUMB_RAISE_MOST = 0.75
THUMB_VALUE = (0.10, 0.60)  # edge
THUMB_VALUE_MOST = 0.80
THUMB_BLUFF = 0.25  # How often a hand with no equity bets into one opponent; divided among more.
# With no range to go by, a player who bets holds this share of the best hands, and the others hold any.
THUMB_BETTOR_PREFLOP = 0.30
THUMB_BETTOR_POSTFLOP = 0.50
THUMB_SAMPLES = 4000
THUMB_BET = 2 / 3  # Of the pot.
THUMB_RAISE_TO = 3  # Times the bet faced, and once more for each caller.

# Real tables before the flop. A shipped game stands in within these bounds: see benchmarks/stand_ins.py.
NEAR_STACKS = 1.3  # The factor that the effective stack may be off.
NEAR_STACKS_EARLY = {60: 3, 0: 1.5}  # By the game's least depth: that factor short of a 3-bet or an all-in,
EARLY_SHARE = 0.25  # and of a raise of this share of the stack.
NEAR_ALL_IN = 1.12  # For the stack that an all-in risks.
NEAR_OTHERS = (1 / 3, 3)  # Times the game's depth: the effective stack against anyone else who is still in.
SHORTEST_BEHIND = 3  # Big blinds, down to which a player who has yet to act may be shorter than that.
DEEPEST = 200  # Big blinds. A deeper stack counts as this.
NEAR_SMALL_BLIND = (0.4, 0.6)
NEAR_ANTES = (0.1, 0.4)  # Big blinds from all the players together: for a game without antes, and with them.
NEAR_RAKE = 0.015  # Of the pot,
RAKED_POTS = (6, 25)  # in pots of so many big blinds.
# Sizes are compared by how often a bluff of that size must win: 0.5 for the whole pot.
SAME_SIZE = 0.04  # A raise that is further than this from the menu's is solved as it was made.
NEAR_PRICE = 0.02  # By how much the pot odds of a call may be off.
FAR_SIZE = 0.09  # A raise that is further than this does not share the frequency of the menu's either.
# A fold is clear if every other move loses this share of the pot in the nearest shipped game.
CLEAR_FOLD = 0.04
CLEAR_FOLD_STACKS = 3  # Short of a 3-bet or an all-in, the effective stack may then be off by this factor,
CLEAR_FOLD_SIZE = 0.15  # and a raise may be this much larger.
# A table that is solved for chips has its stacks rounded, to so many steps from 10 to 100 and so on,
STACK_RUNGS = 20
ROUNDED_FROM = 4  # unless one is under so many big blinds.

COMMITTED = 0.5  # A rule of thumb goes all in rather than bet this share of the stack.
NEARLY_ALL_IN = 0.9  # A raise or a call of this share of the effective stack counts as all in.
PUSH_FOLD_DEPTH = 14  # Big blinds, up to which a tournament stack goes to the push/fold solver.
PUSH_FOLD_DEEP = 20  # Behind a short all-in, push/fold applies only while no more than this can still go in.
