"""Follows a hand, and finds the strategy for each of its decisions.

An imported hand goes this way to its grade, and the trainer's hands join it at the second step:

1. `hands.review` reads the table and the payoff of the stored hand into a `setup.Setup`.
2. A `follower.Follower` plays the hand's actions. Wherever a player is to act it has a `point.DecisionPoint`.
3. The first of the `sources` that applies there gives the `strategy.Strategy` of the whole range, or says
   why it has none. Before the flop, `preflop` finds a game for the table, and `tables` its solution. After
   it, `postflop` takes over that solution's ranges once two players are left, has each street hand its
   ranges, pot and payoff to the next, and solves afresh a decision that is not sound. Whatever is solved on
   the way stays in the one `cache`.
4. `advice` takes the player's own hand out of that strategy. Without one, it goes by the rules of thumb.
5. `recording` sets the real action beside the advice, as a stored decision.
6. `pycore.grading` grades that record on any scale, and needs nothing else.
"""
